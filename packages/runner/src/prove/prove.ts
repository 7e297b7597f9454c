import { forEachLine, type ResolvedLine, type ResolvedProcedure } from '@benchchain/chain';
import { isSound, quote, type StepFinished, systemClock } from '@benchchain/schema';
import { proveBlocks } from './blocks.js';
import { provePlain } from './plain.js';
import { type Doubt, type Proof, rehearse } from './trial.js';

export interface Unproven extends Doubt {
  /** Null in the procedure's own preparation and clean-up. */
  case: string | null;
  row: number | null;
  check: string;
}

export interface ProofReport {
  /** Check lines times rows. */
  checks: number;
  proven: number;
  unproven: Unproven[];
  /** Setups and actions that could not be steered, and were taken to succeed. */
  assumed: string[];
}

const LONGEST_BREATH_MS = 50;
const SILENT = { answer: () => ({}) };

function proveLine(line: ResolvedLine): Promise<Proof> | Proof {
  const { action } = line;
  if (!action) return { player: () => SILENT, doubt: { reason: 'cannot-pass', message: 'The line does not resolve.' } };
  if (action.type === 'blocks') return proveBlocks(line, action);
  if (action.type !== 'script') return provePlain(line, action);
  const doubt: Doubt = { reason: 'not-steered', message: `${action.path} is a script, which a proof never runs.` };
  return { player: () => SILENT, opaque: true, doubt };
}

/** Each distinct line is put on trial by itself, once, so the cost grows with the checks and not with their square. */
async function proveLines(
  procedure: ResolvedProcedure,
  signal: AbortSignal | undefined,
): Promise<Map<ResolvedLine, Proof>> {
  const lines = new Set<ResolvedLine>();
  forEachLine(procedure, (line) => lines.add(line));
  const proofs = new Map<ResolvedLine, Proof>();
  let breathedAt = systemClock.now();
  for (const line of lines) {
    proofs.set(line, await proveLine(line));
    if (systemClock.now() - breathedAt < LONGEST_BREATH_MS) continue;
    await systemClock.sleep(0, signal);
    breathedAt = systemClock.now();
  }
  return proofs;
}

/** The procedure without its retries, and with a wait of no time in place of each line that is opaque. */
function playable(procedure: ResolvedProcedure, proofs: ReadonlyMap<ResolvedLine, Proof>): ResolvedProcedure {
  const lines = (list: readonly ResolvedLine[]): ResolvedLine[] =>
    list.map((line) => (proofs.get(line)?.opaque ? { ...line, action: { type: 'wait', ms: 0 } } : line));
  return {
    definition: procedure.definition,
    before_procedure: lines(procedure.before_procedure),
    before_each: lines(procedure.before_each),
    after_procedure: lines(procedure.after_procedure),
    cases: procedure.cases.map(({ definition, index, rows }) => ({
      definition: { ...definition, retries: 0 },
      index,
      rows: rows.map((row) => ({
        ...row,
        before: lines(row.before),
        steps: lines(row.steps),
        after: lines(row.after),
      })),
    })),
  };
}

/** The steps of a run with passing values: of the preparation, of each row in turn, and of the clean-up. */
async function runWhole(
  procedure: ResolvedProcedure,
  proofs: ReadonlyMap<ResolvedLine, Proof>,
  signal?: AbortSignal,
): Promise<StepFinished[][]> {
  const groups: StepFinished[][] = [[]];
  const cleanUp: StepFinished[] = [];
  await rehearse(
    playable(procedure, proofs),
    (line) => proofs.get(line)?.player() ?? SILENT,
    (event) => {
      if (event.type === 'case_started') groups.push([]);
      if (event.type === 'step') (event.phase === 'after_procedure' ? cleanUp : groups.at(-1))?.push(event);
    },
    signal,
  );
  signal?.throwIfAborted();
  return [...groups, cleanUp];
}

/** What the run of the whole says against a check. `earlier` holds the steps that may have kept it from running. */
function doubtInRun(
  step: StepFinished | undefined,
  earlier: readonly StepFinished[],
  own: Doubt | undefined,
): Doubt | undefined {
  if (step && step.outcome !== 'skipped') {
    if (own || step.outcome === 'passed') return own;
    return {
      reason: 'wrong-verdict',
      message: `With passing values the runner said ${step.outcome}. ${step.message ?? ''}`.trim(),
    };
  }
  const cause = earlier.findLast(
    ({ outcome, phase }) => !isSound(outcome) && outcome !== 'skipped' && phase !== 'after',
  );
  return {
    reason: 'not-reached',
    message: `${quote(cause?.text)} cannot succeed, so the run never gets here. ${cause?.message ?? ''}`.trim(),
  };
}

/** Shows, with no bench and no record, that each check of a procedure is reached, can pass, and fails when it should. */
export async function proveProcedure(procedure: ResolvedProcedure, signal?: AbortSignal): Promise<ProofReport> {
  const proofs = await proveLines(procedure, signal);
  const groups = await runWhole(procedure, proofs, signal);
  const places = [
    { name: null, row: null, lines: procedure.before_procedure },
    ...procedure.cases.flatMap(({ definition: { name }, rows }) =>
      rows.map(({ row, before, steps, after }) => ({
        name,
        row,
        lines: [...procedure.before_each, ...before, ...steps, ...after],
      })),
    ),
    { name: null, row: null, lines: procedure.after_procedure },
  ];
  const unproven: Unproven[] = [];
  let checks = 0;
  for (const [position, { name, row, lines }] of places.entries()) {
    const steps = groups[position] ?? [];
    for (const [index, line] of lines.entries()) {
      if (line.kind !== 'check') continue;
      checks++;
      const doubt = doubtInRun(steps[index], steps.length > 0 ? steps : (groups[0] ?? []), proofs.get(line)?.doubt);
      if (doubt) unproven.push({ case: name, row, check: line.text, ...doubt });
    }
  }
  const assumed = [...proofs].flatMap(([{ kind, text }, { opaque }]) => (opaque && kind !== 'check' ? text : []));
  return { checks, proven: checks - unproven.length, unproven, assumed };
}
