import { originOf, type Progress, promptServer, trackProgress } from '@benchchain/dryrun';
import {
  outcomeOf,
  type PointServer,
  RunRecorder,
  type RunSummary,
  redactRecord,
  resultFiles,
  runProcedures,
  summaryOf,
} from '@benchchain/runner';
import {
  isoTime,
  messageOf,
  monotonicClock,
  type Outcome,
  type RunEvent,
  type RunHeader,
  virtualClock,
} from '@benchchain/schema';
import type { RunWriter } from '../store.js';
import type { Context, PreparedBench, RunPlan, RunSession } from '../workbench.js';
import { Desk } from './desk.js';
import { updateLive } from './live.js';
import type { RunHandle } from './start.js';

export interface Execution {
  context: Context;
  plan: RunPlan;
  header: RunHeader;
  writer: RunWriter;
  bench: PreparedBench | undefined;
  progress: Progress;
}

/** Carries a run from its first event to its result files. The caller holds the run lock, through `writer`. */
export function executeRun(execution: Execution): RunHandle {
  const stopping = new AbortController();
  const stop = (reason: string): void => stopping.abort(new Error(reason));
  const recorder = new RunRecorder(execution.header);
  return {
    id: execution.header.id,
    snapshot: execution.plan.snapshot,
    record: recorder.record,
    stop,
    finished: conduct(execution, recorder, stopping.signal, stop),
  };
}

async function conduct(
  execution: Execution,
  recorder: RunRecorder,
  signal: AbortSignal,
  stop: (reason: string) => void,
): Promise<RunSummary> {
  const { context, plan, header, writer, progress } = execution;
  const { id, mode } = header;
  let journalFault: unknown;
  // With a full disk the run must stop, but its clean-up must still reach the bench.
  const journal = (write: () => void): void => {
    try {
      if (!journalFault) write();
    } catch (error) {
      journalFault = error;
      stop(`its journal could not be written (${messageOf(error)})`);
    }
  };
  const emit = (event: RunEvent): void => {
    journal(() => writer.append(event));
    recorder.add(event);
    trackProgress(progress, event);
  };
  const desk = new Desk(context, {
    id,
    mode,
    progress,
    stop,
    answeredBy: plan.request.answered_by ?? 'operator',
    flush: () => journal(() => writer.flush()),
  });
  let outcome: Outcome = 'interrupted';
  try {
    emit({ type: 'run_started', ...header });
    // The rest runs once the store has let go of its write lock.
    await undefined;
    await drive(execution, { id, emit, signal, clock: mode === 'real' ? monotonicClock : virtualClock() }, desk, stop);
    emit({ type: 'run_finished', finished_at: isoTime(context.clock), outcome: outcomeOf(recorder.record) });
    if (journalFault)
      throw new Error(
        `Run ${id} was stopped and cleaned up, because its journal could not be written: ${messageOf(journalFault)}`,
      );
    outcome = recorder.record.outcome;
    const shown = redactRecord(recorder.record, plan.snapshot);
    for (const [name, text] of resultFiles(shown)) writer.writeFile(name, text);
    for (const reporter of context.reporters) {
      for (const [name, content] of await reporter(recorder.record, plan.snapshot)) writer.writeFile(name, content);
    }
    return summaryOf(shown);
  } finally {
    desk.close();
    try {
      const reason = signal.aborted ? messageOf(signal.reason) : undefined;
      updateLive(context.store.state, id, { outcome, progress, question: undefined, answer: undefined, stop: reason });
    } finally {
      writer.close();
    }
  }
}

async function drive(
  { context, plan, header, bench, progress }: Execution,
  session: RunSession,
  desk: Desk,
  stop: (reason: string) => void,
): Promise<void> {
  const { request, mode } = plan;
  const { emit, signal, clock } = session;
  const starter = { origin: originOf(context.actor), by: header.operator ?? context.actor.name };
  if (request.serial !== undefined) emit({ type: 'serial', serial: request.serial, ...starter });
  const prompts = promptServer({
    mode,
    unattended: request.unattended,
    serial: request.serial === undefined ? undefined : { value: request.serial, ...starter },
    ask: (question, abandon) => desk.ask(question, abandon),
  });
  const server: PointServer = {
    serve(demand, step) {
      if ('point' in demand && bench?.binds(demand.point)) return bench.serve(demand, step);
      bench?.permit?.(demand, step);
      return prompts.serve(demand, step);
    },
    listen: (point, step) => (bench?.binds(point) ? bench : prompts).listen(point, step),
  };
  const report = (error: unknown): void =>
    emit({ type: 'incident', outcome: signal.aborted ? 'aborted' : 'error', message: messageOf(error) });
  try {
    await bench?.open(session);
    await runProcedures(plan.procedures, {
      ...{ server, mode, clock, emit, signal },
      scripts: context.scripts,
      stopOnFailure: request.stop_on_failure,
      cleanupMs: plan.model.settings.cleanup_timeout,
      onAbort: (reason) => stop(reason.message),
      onStep(line) {
        progress.step = line.text;
      },
    });
  } catch (error) {
    report(error);
  }
  await bench?.close(session, prompts).catch(report);
}
