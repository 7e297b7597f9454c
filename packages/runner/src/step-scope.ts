import type { Block, ResolvedPoint } from '@benchchain/chain';
import { abortable, type Clock, type Mode, type RunEvent, systemClock, type Value } from '@benchchain/schema';
import type { Known } from './blocks/provenance.js';
import type { ScriptHost } from './blocks/script-api.js';
import { type Measurand, measure, type Verdict } from './measure.js';
import type { Demand, PointServer, ServeContext, Served } from './point-server.js';

/** What every step of one run shares. */
export interface RunScope {
  server: PointServer;
  mode: Mode;
  clock: Clock;
  emit(event: RunEvent): void;
  /** Ends the run as aborted. */
  abort(reason: string): void;
  scripts?: ScriptHost;
  /** Called before each line of a block file. */
  onBlock?(block: Block, variables: ReadonlyMap<string, Known>): void;
  startedAt: number;
  /** When listening began on each events point, since the last action. */
  listening: Map<string, number>;
  /** When the last setup or action ended. */
  actedAt: number;
  /** When the event loop last had a turn, by the real clock. */
  breathedAt: number;
}

const LONGEST_BREATH_MS = 50;

/** One step's access to the world. All that passes through it is journalled. */
export class StepScope {
  constructor(
    readonly run: RunScope,
    readonly context: ServeContext,
  ) {}

  /** Milliseconds since the run started. */
  get elapsed(): number {
    return roundMs(this.run.clock.now() - this.run.startedAt);
  }

  async serve(demand: Demand): Promise<Served> {
    const served = await this.#guard(this.run.server.serve(demand, this.context));
    const { answer, origin, by } = served;
    if (answer) this.run.emit({ type: 'answer', ...answer, origin, by });
    if (answer?.action === 'Abort') {
      this.run.abort(`${by} pressed ${answer.button}`);
      throw new Error(`${by} pressed ${answer.button}.`);
    }
    return served;
  }

  async set(point: ResolvedPoint, value: Value): Promise<void> {
    const { origin, by } = await this.serve({ type: 'set', point, value });
    this.run.emit({ type: 'set', point: point.name, value, unit: point.unit, origin, by, t: this.elapsed });
  }

  async listen(point: ResolvedPoint): Promise<void> {
    await this.#guard(this.run.server.listen(point, this.context));
    this.run.listening.set(point.name, this.run.clock.now());
  }

  record(measurand: Measurand, served: Served, moments?: number[]): Verdict {
    const { reading, verdict } = measure(measurand, served, this.run.mode, this.elapsed);
    if (moments) reading.at_ms = moments;
    this.run.emit(reading);
    return verdict;
  }

  async sleep(ms: number): Promise<void> {
    await this.run.clock.sleep(ms, this.context.signal);
    await this.breathe();
  }

  /** A run on a virtual clock never waits, so it gives signals and stop requests a turn now and then. */
  breathe(): Promise<void> | undefined {
    const now = systemClock.now();
    if (Math.abs(now - this.run.breathedAt) < LONGEST_BREATH_MS) return undefined;
    this.run.breathedAt = now;
    return this.run.mode === 'real' ? undefined : systemClock.sleep(0);
  }

  /** On real hardware, a driver that ignores the abort must not keep clean-up from starting. */
  #guard<T>(work: Promise<T>): Promise<T> {
    return this.run.mode === 'real' ? abortable(work, this.context.signal) : work;
  }
}

export function roundMs(ms: number): number {
  return Math.round(ms * 1000) / 1000;
}
