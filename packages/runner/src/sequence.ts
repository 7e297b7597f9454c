import { allBlocks, type ResolvedLine, type ResolvedPoint } from '@benchchain/chain';
import { isSound, messageOf, type Outcome, type Phase, systemClock, worse } from '@benchchain/schema';
import { DONE, type Verdict } from './measure.js';
import { perform } from './perform.js';
import { type RunScope, roundMs, StepScope } from './step-scope.js';

export interface SequenceOptions {
  /** Aborts when the run is stopped. Clean-up does not heed it. */
  signal: AbortSignal;
  cleanupMs: number;
  /** Whether clean-up still runs once the run was stopped. In a dry run there is nothing to make safe. */
  cleanUpAfterStop: boolean;
  stopOnFailure: boolean;
  onStep?(line: ResolvedLine): void;
}

export interface SequenceResult {
  outcome: Outcome;
  /** Every clean-up step was confirmed. */
  cleanedUp: boolean;
}

const SKIPPED: Verdict = { outcome: 'skipped' };

/**
 * Runs lists of lines one after the other. A failed check goes on; anything else that goes wrong skips what is
 * left, except for clean-up, every step of which is tried.
 */
export async function runSequence(
  run: RunScope,
  parts: readonly (readonly [Phase, readonly ResolvedLine[]])[],
  options: SequenceOptions,
): Promise<SequenceResult> {
  const lines = parts.flatMap(([, list]) => list);
  const result: SequenceResult = { outcome: 'skipped', cleanedUp: true };
  let ended = false;
  let next = 0;
  run.listening.clear();
  for (const [phase, list] of parts) {
    const cleaning = phase === 'after' || phase === 'after_procedure';
    for (const line of list) {
      const started = run.clock.now();
      const listenFor = isStimulus(line) ? pointsCollected(lines, next + 1) : undefined;
      next++;
      let verdict = SKIPPED;
      if (cleaning) verdict = await cleanUp(run, line, listenFor, options);
      else if (!ended) verdict = await runLine(run, line, listenFor, options.signal, options);
      const { outcome, message } = verdict;
      const { kind, text, step } = line;
      run.emit({
        type: 'step',
        phase,
        kind,
        text,
        sentence: step?.sentence ?? text,
        outcome,
        ms: roundMs(run.clock.now() - started),
        message,
      });
      result.outcome = worse(result.outcome, outcome);
      if (isSound(outcome)) continue;
      if (cleaning) result.cleanedUp &&= outcome === 'failed';
      ended ||= outcome !== 'failed' || kind !== 'check' || options.stopOnFailure;
    }
  }
  return result;
}

async function cleanUp(
  run: RunScope,
  line: ResolvedLine,
  listenFor: ResolvedPoint[] | undefined,
  options: SequenceOptions,
): Promise<Verdict> {
  if (!options.cleanUpAfterStop) {
    if (options.signal.aborted) return { outcome: 'skipped', message: 'Not asked for, because the run was stopped.' };
    return runLine(run, line, listenFor, options.signal, options);
  }
  const limit = new AbortController();
  const timer = new AbortController();
  const late = new Error(`it took longer than ${options.cleanupMs / 1000} s`);
  systemClock.sleep(options.cleanupMs, timer.signal).then(
    () => limit.abort(late),
    () => {},
  );
  const verdict = await runLine(run, line, listenFor, limit.signal, options);
  timer.abort('done');
  if (isSound(verdict.outcome) || (verdict.outcome === 'failed' && line.kind === 'check')) return verdict;
  return {
    outcome: 'error',
    message: `Clean-up was not confirmed: ${limit.signal.aborted ? `${late.message}.` : verdict.message}`,
  };
}

async function runLine(
  run: RunScope,
  line: ResolvedLine,
  listenFor: ResolvedPoint[] | undefined,
  signal: AbortSignal,
  { onStep, stopOnFailure }: SequenceOptions,
): Promise<Verdict> {
  const { action, step: definition, text } = line;
  const step = new StepScope(run, {
    signal,
    clock: run.clock,
    text,
    picture: definition?.picture,
    unattended: definition?.unattended,
  });
  try {
    const breath = step.breathe();
    if (breath) await breath;
    signal.throwIfAborted();
    if (!action) return { outcome: 'error', message: line.problems[0]?.message ?? 'The step is faulty.' };
    onStep?.(line);
    if (listenFor) {
      run.listening.clear();
      for (const point of listenFor) await step.listen(point);
    }
    const isCheck = line.kind === 'check';
    const verdict = await perform(action, step, { isCheck, haltOnFailure: !isCheck || stopOnFailure });
    if (isCheck) return verdict;
    if (action.type !== 'collect') run.actedAt = run.clock.now();
    // Only a check can make a case pass.
    return verdict.outcome === 'passed' ? DONE : verdict;
  } catch (error) {
    if (signal.aborted) return { outcome: 'aborted', message: `Stopped: ${messageOf(signal.reason)}.` };
    return { outcome: 'error', message: messageOf(error) };
  }
}

const STIMULATING_BLOCKS: readonly string[] = ['set', 'ramp', 'request', 'ask'];

/** A wait or a plain reading changes nothing, so listening reaches back past it to the action that did. */
function isStimulus({ kind, action }: ResolvedLine): boolean {
  if (kind === 'check') return false;
  if (action?.type === 'blocks')
    return allBlocks(action.program.body).some(({ type }) => STIMULATING_BLOCKS.includes(type));
  return action?.type !== 'wait' && action?.type !== 'collect' && action?.type !== 'read';
}

function pointsCollected(lines: readonly ResolvedLine[], from: number): ResolvedPoint[] {
  const points: ResolvedPoint[] = [];
  for (let line = lines[from], index = from; line && !isStimulus(line); line = lines[++index]) {
    if (line.action?.type === 'collect' && !points.includes(line.action.point)) points.push(line.action.point);
  }
  return points;
}
