import type { ResolvedCase, ResolvedLine, ResolvedProcedure, ResolvedRow } from '@benchchain/chain';
import {
  type Clock,
  isSound,
  type Mode,
  messageOf,
  type Outcome,
  type RunEvent,
  systemClock,
} from '@benchchain/schema';
import type { PointServer } from './point-server.js';
import { runSequence, type SequenceOptions } from './sequence.js';
import { type RunScope, roundMs } from './step-scope.js';

export const DEFAULT_CLEANUP_MS = 5 * 60_000;

export interface RunOptions extends Pick<RunScope, 'scripts' | 'onBlock'> {
  server: PointServer;
  mode: Mode;
  /** Virtual, for a run whose waits take no real time. */
  clock: Clock;
  /** Gets each event before the run goes on. Give them to a `RunRecorder` for the outcome. */
  emit(event: RunEvent): void;
  signal?: AbortSignal;
  stopOnFailure?: boolean;
  /** How long one clean-up step may take. */
  cleanupMs?: number;
  onStep?(line: ResolvedLine): void;
  /** Called where the run stops itself, because someone pressed an Abort button. */
  onAbort?(reason: Error): void;
}

/** Runs procedures in order. Dry, simulated and real runs differ only in their server and their clock. */
export async function runProcedures(procedures: readonly ResolvedProcedure[], options: RunOptions): Promise<void> {
  const { server, mode, clock, emit, stopOnFailure = false, cleanupMs = DEFAULT_CLEANUP_MS, onStep } = options;
  const pressed = new AbortController();
  const signal = options.signal ? AbortSignal.any([options.signal, pressed.signal]) : pressed.signal;
  const abort = (reason: string): void => {
    pressed.abort(new Error(reason));
    options.onAbort?.(pressed.signal.reason);
  };
  const now = clock.now();
  const run: RunScope = {
    server,
    mode,
    clock,
    emit,
    abort,
    scripts: options.scripts,
    onBlock: options.onBlock,
    startedAt: now,
    actedAt: now,
    listening: new Map(),
    breathedAt: systemClock.now(),
  };
  const walk = new Walk(run, { signal, cleanupMs, stopOnFailure, onStep, cleanUpAfterStop: mode !== 'dry' });
  for (const procedure of procedures) await walk.procedure(procedure);
  if (signal.aborted)
    emit({ type: 'incident', outcome: 'aborted', message: `The run was stopped: ${messageOf(signal.reason)}.` });
}

class Walk {
  #failed = false;

  constructor(
    private readonly run: RunScope,
    private readonly options: SequenceOptions,
  ) {}

  get #halted(): boolean {
    return this.options.signal.aborted || (this.#failed && this.options.stopOnFailure);
  }

  async procedure(procedure: ResolvedProcedure): Promise<void> {
    const { run, options } = this;
    run.emit({ type: 'procedure_started', procedure: procedure.definition.name });
    const begun = !this.#halted;
    let prepared = begun;
    if (begun && procedure.before_procedure.length > 0) {
      prepared = this.#note(
        (await runSequence(run, [['before_procedure', procedure.before_procedure]], options)).outcome,
      );
    }
    for (const testCase of procedure.cases) {
      for (const row of testCase.rows) {
        if (prepared && !this.#halted) await this.#row(procedure, testCase, row);
        else {
          run.emit({ type: 'case_started', name: testCase.definition.name, row: row.row, values: row.values });
          run.emit({ type: 'case_finished', outcome: 'skipped', ms: 0 });
        }
      }
    }
    if (begun) this.#note((await runSequence(run, [['after_procedure', procedure.after_procedure]], options)).outcome);
  }

  async #row(procedure: ResolvedProcedure, { definition }: ResolvedCase, row: ResolvedRow): Promise<void> {
    const { run, options } = this;
    const { name, retries = 0 } = definition;
    const parts = [
      ['before_each', procedure.before_each],
      ['before', row.before],
      ['steps', row.steps],
      ['after', row.after],
    ] as const;
    for (let attempt = 1; ; attempt++) {
      const started = run.clock.now();
      run.emit({
        type: 'case_started',
        name,
        row: row.row,
        values: row.values,
        attempt: retries ? attempt : undefined,
      });
      const result = await runSequence(run, parts, options);
      const outcome = result.outcome === 'skipped' ? 'done' : result.outcome;
      // A retry must not hide a clean-up that was not confirmed.
      const retried = !isSound(outcome) && attempt <= retries && result.cleanedUp && !options.signal.aborted;
      run.emit({
        type: 'case_finished',
        outcome,
        ms: roundMs(run.clock.now() - started),
        retried: retried || undefined,
      });
      if (retried) continue;
      this.#note(outcome);
      return;
    }
  }

  /** Whether the outcome lets the run go on as planned. */
  #note(outcome: Outcome): boolean {
    const sound = isSound(outcome) || outcome === 'skipped';
    this.#failed ||= !sound;
    return sound;
  }
}
