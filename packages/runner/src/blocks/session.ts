import { BLOCK_LIMITS, type Prompt, type ResolvedPoint } from '@benchchain/chain';
import { type Occurrence, type Problem, toValue, type Value, type ValueType } from '@benchchain/schema';
import { DONE, type Measurand, noEvidence, PASSED, splitOccurrences, type Verdict } from '../measure.js';
import type { Demand, Served } from '../point-server.js';
import { roundMs, type StepScope } from '../step-scope.js';
import { type Known, marked, type Provenance } from './provenance.js';

/** Ends a step early because of the unit, not the bench. The failure is in the session already. */
class Halt extends Error {}

export interface Judging {
  /** The step is a check, and so must judge something. */
  isCheck: boolean;
  /** Whether a failed check ends the step, as it must where the check guards what follows. */
  haltOnFailure: boolean;
}

const MOST_FAILURES_TOLD = 5;

/** What a block file or a script can do within one step. It throws where the bench or the test breaks. */
export class Session {
  /** Whether the last value was typed by someone, who is not asked over and over. */
  typed = false;
  /** When the last set, request or instruction began. */
  stimulusAt: number | undefined;
  #operations = 0;
  #passed = 0;
  readonly #failures: string[] = [];
  /** Points that a later `collect` step listens to already. Listening afresh would make it miss what came so far. */
  readonly #shared: ReadonlySet<string>;
  readonly #listeningSince = new Map<string, number>();

  constructor(
    readonly step: StepScope,
    private readonly judging: Judging,
  ) {
    this.#shared = new Set(step.run.listening.keys());
  }

  get now(): number {
    return this.step.run.clock.now();
  }

  /** Counts one operation, and lets a stop request through. */
  async tick(): Promise<void> {
    if (++this.#operations > BLOCK_LIMITS.operations)
      throw new Error(`The step needs more than ${BLOCK_LIMITS.operations} operations. Loop or poll less often.`);
    await this.step.breathe();
    this.step.context.signal.throwIfAborted();
  }

  async set(point: ResolvedPoint, given: Value): Promise<void> {
    const value = fitted(point.name, point.type, given);
    this.stimulusAt = this.now;
    await this.step.set(point, value);
  }

  read(point: ResolvedPoint, text?: string): Promise<Known> {
    return this.#take({ type: 'read', point, text }, point);
  }

  request(point: ResolvedPoint, given: Value): Promise<Known> {
    const parameters = fitted(point.name, point.parameters, given) as Record<string, Value>;
    this.stimulusAt = this.now;
    return this.#take({ type: 'request', point, parameters }, point);
  }

  async ask(prompt: Prompt): Promise<Known | undefined> {
    this.stimulusAt = this.now;
    if (prompt.input) return this.#take({ type: 'ask', prompt }, { name: prompt.text, type: prompt.input.type });
    await this.step.serve({ type: 'ask', prompt });
    return undefined;
  }

  async listen(point: ResolvedPoint): Promise<void> {
    if (!this.#shared.has(point.name)) await this.step.listen(point);
    this.#listeningSince.set(point.name, this.#shared.has(point.name) ? this.now : this.#openedAt(point));
  }

  /** What came from `listen` until `forMs` from now, timed from `listen`, which was at `since` on the run's clock. */
  async collect(
    point: ResolvedPoint,
    forMs: number,
  ): Promise<{ heard: Occurrence[]; since: number; from: Provenance }> {
    const since = this.#listeningSince.get(point.name);
    if (since === undefined) throw new Error(`Nothing listens to ${point.name}. Listen before the stimulus.`);
    const opened = this.#openedAt(point);
    const windowMs = roundMs(this.now - opened + forMs);
    const { served, moments = [] } = splitOccurrences(
      await this.step.serve({ type: 'collect', point, windowMs }),
      windowMs,
    );
    const { value, from } = this.#keep({ ...point, type: { type: 'list', of: point.type } }, served, moments);
    const skipped = roundMs(since - opened);
    const all = (value as Value[]).map((item, index) => ({ value: item, at_ms: (moments[index] as number) - skipped }));
    return { heard: skipped > 0 ? all.filter(({ at_ms }) => at_ms >= 0) : all, since, from };
  }

  /** Records a value that was worked out, and judges it if there are bounds. */
  recordComputed(measurand: Measurand, { value, from }: Known, place: string): void {
    if (!from) throw new Error(`Nothing that was measured went into ${measurand.name}.`);
    this.note(this.step.record(measurand, { ...marked(from, 'computed'), value }), place);
  }

  note({ outcome, message }: Verdict, place: string): void {
    if (outcome === 'error') throw new Error(message);
    if (outcome === 'passed') this.#passed++;
    if (outcome !== 'failed') return;
    this.#failures.push(`${place}: ${message}`);
    if (this.judging.haltOnFailure) throw new Halt();
  }

  /** Fails and ends the step, since what follows was written for a unit that did respond. */
  halt(message: string, from: Provenance | undefined, place: string): never {
    this.requireEvidence('What was waited for', from);
    this.#failures.push(`${place}: ${message}`);
    throw new Halt();
  }

  requireEvidence(what: string, from: Provenance | undefined): void {
    const unusable = from && noEvidence(from, this.step.run.mode);
    if (unusable) throw new Error(`${what} ${unusable}`);
  }

  /** Runs the step's body, and gives its verdict. `place` says where the body is, for an error. */
  async conclude(work: () => Promise<void>, place: () => string): Promise<Verdict> {
    let broke: string | undefined;
    try {
      await work();
    } catch (error) {
      if (this.step.context.signal.aborted || !(error instanceof Error)) throw error;
      if (!(error instanceof Halt)) broke = `${place()}: ${error.message}`;
    } finally {
      for (const name of this.#listeningSince.keys()) if (!this.#shared.has(name)) this.step.run.listening.delete(name);
    }
    const told = this.#failures.slice(0, MOST_FAILURES_TOLD);
    if (this.#failures.length > told.length) told.push(`${this.#failures.length - told.length} more failed.`);
    if (broke) return { outcome: 'error', message: [broke, ...told].join(' ') };
    if (told.length > 0) return { outcome: 'failed', message: told.join(' ') };
    if (this.#passed > 0) return PASSED;
    return this.judging.isCheck
      ? { outcome: 'error', message: `${place()}: The step ended and reached no check.` }
      : DONE;
  }

  #openedAt({ name }: ResolvedPoint): number {
    return this.step.run.listening.get(name) as number;
  }

  async #take(demand: Demand, what: Described): Promise<Known> {
    await this.tick();
    return this.#keep(what, await this.step.serve(demand));
  }

  #keep({ name, type, sensitive }: Described, served: Served, moments?: number[]): Known & { from: Provenance } {
    const { outcome, message } = this.step.record({ name, type, bounds: undefined }, served, moments);
    if (outcome === 'error') throw new Error(message);
    this.typed = served.answer !== undefined;
    const from = { origin: served.origin, by: served.by, defaulted: served.defaulted, marks: served.marks };
    return { value: fitted(name, type, served.value), from: sensitive ? marked(from, 'sensitive') : from };
  }
}

type Described = Pick<ResolvedPoint, 'name' | 'type' | 'sensitive'>;

function fitted(name: string, type: ValueType, given: unknown): Value {
  const problems: Problem[] = [];
  const value = toValue(type, given, problems);
  if (value === undefined) throw new Error(`${name}: ${problems[0]?.message}`);
  return value;
}
