import { type ActionOf, allBlocks, type Block, type ResolvedLine } from '@benchchain/chain';
import { isSound } from '@benchchain/schema';
import { BlockPlayer, type Observation } from './block-player.js';
import { admits } from './expected.js';
import { leavesIn } from './leaves.js';
import { shown } from './plain.js';
import { samplesFor } from './samples.js';
import { type Attempt, Steering } from './steering.js';
import type { Doubt, Proof } from './trial.js';

const MOST_PATHS = 16;

/** What all the attempts on one step have shown. */
class Evidence {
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

const goalsOf = ({ bounds, type }: Observation) => samplesFor([bounds], type);
const failureIn = ({ player }: Attempt): number => player.observations.findIndex(({ passed }) => passed === false);

/** The first observation of each line: later turns of a loop are judged by the same code. */
function firsts({ player }: Attempt, type: 'check' | 'if'): Observation[] {
  return player.observations.filter(({ block, key }) => block.type === type && key.endsWith('#1'));
}

async function mendCheck(steering: Steering, attempt: Attempt, index: number): Promise<Attempt | undefined> {
  const target = attempt.player.observations[index] as Observation;
  const getsFurther = (other: Attempt): boolean => failureIn(other) < 0 || failureIn(other) > index;
  for (const goal of goalsOf(target).filter((value) => admits(target.bounds, value))) {
    const mended = await steering.toward(attempt, target, goal, getsFurther);
    if (mended) return mended;
  }
  return undefined;
}

/** A line that broke, as `mean` does on an empty list, may work with one more or one less of something. */
async function mendError(steering: Steering, { player }: Attempt): Promise<Attempt | undefined> {
  for (const { key, type, domain, value } of player.knobs.slice(-8).reverse()) {
    for (const leaf of leavesIn(type, domain, value)) {
      const next = typeof leaf.value === 'number' ? Math.min(leaf.value + 1, leaf.domain.max ?? Infinity) : !leaf.value;
      if (typeof leaf.value === 'string' || steering.exhausted) continue;
      const attempt = await steering.run(new Map(player.settings).set(key, leaf.put(next)));
      if (attempt.player.cost > player.cost || isSound(attempt.outcome)) return attempt;
    }
  }
  return undefined;
}

/** Mends one failure after the other, and gives the attempt that got furthest. */
async function satisfy(steering: Steering, start: Attempt): Promise<Attempt> {
  let attempt = start;
  while (!isSound(attempt.outcome) && !steering.exhausted) {
    const index = failureIn(attempt);
    const mended = await (index < 0 ? mendError(steering, attempt) : mendCheck(steering, attempt, index));
    if (!mended) break;
    attempt = mended;
  }
  return attempt;
}

/** Takes each `if` that a measurement decides the other way too. */
async function pathsFrom(steering: Steering, start: Attempt): Promise<Attempt[]> {
  const paths = [start];
  const turned = new Set<Block>();
  for (const path of paths) {
    for (const target of firsts(path, 'if')) {
      if (turned.has(target.block) || paths.length >= MOST_PATHS) continue;
      turned.add(target.block);
      const goal = goalsOf(target).find(
        (value) => admits(target.bounds, value) !== admits(target.bounds, target.value),
      );
      const other = goal === undefined ? undefined : await steering.toward(path, target, goal);
      if (other) paths.push(await satisfy(steering, other));
    }
  }
  return paths;
}

function doubtOf({ program }: ActionOf<'blocks'>, evidence: Evidence, best: Attempt): Doubt | undefined {
  if (evidence.wrong) return { reason: 'wrong-verdict', message: evidence.wrong };
  const unsteered = (message: string): Doubt => ({ reason: 'not-steered', message });
  if (best.outcome !== 'passed') {
    // With no reading before it, nothing that a unit does could have made a difference.
    if (best.player.knobs.length === 0) return { reason: 'cannot-pass', message: best.message ?? '' };
    return unsteered(`No values were found with which it passes. ${best.message}`);
  }
  const exempt = new Set([...evidence.ruledOut].flatMap(allBlocks));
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

/** A block file is proven once it was seen to pass as a whole, and each of its checks to pass and to fail. */
export async function proveBlocks(line: ResolvedLine, action: ActionOf<'blocks'>): Promise<Proof> {
  const evidence = new Evidence();
  const steering = new Steering(line, (attempt) => evidence.add(attempt));
  const first = await satisfy(steering, await steering.run(new Map()));
  const isCheck = line.kind === 'check';
  const paths = isCheck || !isSound(first.outcome) ? await pathsFrom(steering, first) : [first];
  const probed = new Set<Block>();
  for (const path of isCheck ? paths : []) {
    for (const target of firsts(path, 'check')) {
      if (probed.has(target.block)) continue;
      probed.add(target.block);
      for (const goal of goalsOf(target)) await steering.toward(path, target, goal);
    }
  }
  const best = paths.find(({ outcome }) => isSound(outcome)) ?? first;
  return {
    player: () => new BlockPlayer(best.player.settings),
    opaque: !isSound(best.outcome) && best.player.knobs.length > 0,
    doubt: isCheck ? doubtOf(action, evidence, best) : undefined,
  };
}
