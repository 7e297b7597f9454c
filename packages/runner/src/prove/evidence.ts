import { type ActionOf, allBlocks, type Block, checksOf } from '@benchchain/chain';
import { isSound } from '@benchchain/schema';
import { admits } from './expected.js';
import { branchesOnInputs } from './inputs.js';
import { lacking, shown } from './plain.js';
import { samplesFor } from './samples.js';
import type { Attempt } from './steering.js';
import type { Doubt } from './trial.js';

/** What all the attempts on one step have shown. */
export class Evidence {
  readonly reached = new Set<Block>();
  readonly passed = new Set<Block>();
  readonly failed = new Set<Block>();
  readonly ruledOut = new Set<readonly Block[]>();
  wrong: string | undefined;

  add({ player, outcome }: Attempt): void {
    for (const body of player.ruledOut) this.ruledOut.add(body);
    for (const { block, type, bounds, value, passed } of player.observations) {
      if (block.type !== 'check') continue;
      const expected = admits(bounds, value);
      this.reached.add(block);
      (expected ? this.passed : this.failed).add(block);
      if (passed === expected && (expected || !isSound(outcome))) continue;
      this.wrong ??= `Given ${shown(value, type)} at line ${block.line}, the runner ${expected ? 'failed' : 'passed'} it.`;
    }
  }
}

/** A check of a point against fixed limits needs no search to tell that it cannot pass, or cannot fail. */
function beyondRange(action: ActionOf<'blocks'>, { reached }: Evidence): Doubt | undefined {
  const limits = new Map(checksOf(action).map(({ line, bounds }) => [line, bounds]));
  for (const block of reached) {
    const bounds = limits.get(block.line);
    if (!bounds || block.type !== 'check' || block.subject.op !== 'point') continue;
    const { name, type, range: domain = {} } = block.subject.point;
    const verdicts = samplesFor([bounds], type, domain).map((value) => admits(bounds, value));
    if (verdicts.includes(true) && verdicts.includes(false)) continue;
    const { reason, message } = lacking(verdicts.includes(true) ? 'fail' : 'pass', { name, type, bounds, domain });
    return { reason, message: `${action.program.path}:${block.line}: ${message}` };
  }
  return undefined;
}

export function doubtOf(action: ActionOf<'blocks'>, evidence: Evidence, best: Attempt): Doubt | undefined {
  const { program } = action;
  if (evidence.wrong) return { reason: 'wrong-verdict', message: evidence.wrong };
  const certain = beyondRange(action, evidence);
  if (certain) return certain;
  const unsteered = (message: string): Doubt => ({ reason: 'not-steered', message });
  if (best.outcome !== 'passed') {
    // With no reading before it, nothing that a unit does could have made a difference.
    if (best.player.knobs.length === 0) return { reason: 'cannot-pass', message: best.message ?? '' };
    return unsteered(`No values were found with which it passes. ${best.message}`);
  }
  // Another line may give other inputs. A branch that constants rule out is dead for all of them.
  const exempt = new Set(
    branchesOnInputs(program)
      .filter((body) => evidence.ruledOut.has(body))
      .flatMap(allBlocks),
  );
  for (const block of allBlocks(program.body)) {
    if (block.type !== 'check' || (exempt.has(block) && !evidence.reached.has(block))) continue;
    const lack = !evidence.reached.has(block)
      ? 'is reached'
      : !evidence.passed.has(block)
        ? 'passes'
        : !evidence.failed.has(block) && 'fails';
    if (lack)
      return unsteered(`No values were found with which "${block.text}" (${program.path}:${block.line}) ${lack}.`);
  }
  return undefined;
}
