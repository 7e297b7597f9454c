import type { ResolvedPoint } from '@benchchain/chain';
import { type Clock, convert, isRecord, parseNumberIn, toValue, type Value } from '@benchchain/schema';
import type { Channel, Connection, DriverCall, Hear, Listener, Sample } from '../../driver.js';
import { gaussian } from './noise.js';
import { Reactions } from './reactions.js';
import type { SimRow } from './row.js';

type Row = Channel<SimRow>;

/** A unit as its rows describe it, from the start of one run. */
export class SimModel implements Connection<SimRow> {
  readonly #held = new Map<string, { value: Value | undefined; unit: string | undefined }>();
  readonly #reads = new Map<string, number>();
  readonly #calls = new Map<string, number>();
  readonly #noises = new Map<string, () => number>();
  readonly #reactions: Reactions;
  /** What each listener does before the model changes, so that it misses nothing. */
  readonly #drains = new Set<() => void>();
  #disconnected = false;

  constructor(
    private readonly seed: number,
    channels: readonly Row[],
  ) {
    this.#reactions = new Reactions(channels);
    for (const { point, row } of channels) {
      if (row.initial !== undefined)
        this.#held.set(point.name, { value: toValue(point.type, row.initial, []), unit: point.unit });
    }
  }

  async read(channel: Row, call: DriverCall): Promise<Sample> {
    return this.#fault(channel, call) ?? { value: this.#value(channel, call.clock) };
  }

  request(channel: Row, _: unknown, call: DriverCall): Promise<Sample> {
    return this.read(channel, call);
  }

  async set(channel: Row, _: Value, call: DriverCall): Promise<void> {
    if (this.#fault(channel, call)) throw new Error(`${channel.point.name} was not taken (a simulated fault).`);
  }

  notice(point: ResolvedPoint, value: Value | undefined, clock: Clock): void {
    for (const drain of this.#drains) drain();
    if (value !== undefined) this.#held.set(point.name, { value, unit: point.unit });
    this.#reactions.trigger(point, value, clock.now());
  }

  async listen(channel: Row, hear: Hear, { clock }: DriverCall): Promise<Listener> {
    const { name } = channel.point;
    const started = clock.now();
    const told = new WeakSet(this.#reactions.of(name, started));
    const drain = (): void => {
      for (const effect of this.#reactions.of(name, clock.now())) {
        if (!told.has(effect) && effect.reaction.value !== undefined) hear({ value: effect.reaction.value }, effect.at);
        told.add(effect);
      }
    };
    if (channel.row.when) this.#drains.add(drain);
    let scripted = false;
    return {
      stop: () => void this.#drains.delete(drain),
      confirm: async (call) => {
        const fault = this.#fault(channel, call);
        if (fault) hear(fault, started);
        drain();
        if (scripted) return;
        scripted = true;
        for (const event of [this.#scripted(channel) || []].flat()) {
          if (isRecord(event)) hear({ value: event.value }, started + Number(event.at_ms));
          else hear({ value: event }, Number.NaN);
        }
      },
    };
  }

  async close(): Promise<void> {}

  #value(channel: Row, clock: Clock): unknown {
    const { point, row } = channel;
    const reacted = row.when && this.#reactions.of(point.name, clock.now()).at(-1)?.reaction.value;
    if (reacted !== undefined) return reacted;
    const base = this.#scripted(channel) ?? this.#followed(row.follows ?? point.name, point.unit);
    const { gain, offset, plus, noise } = row;
    if (gain === undefined && offset === undefined && !plus && noise === undefined) return base;
    const amount = (text = '0'): number => Number(parseNumberIn(text, point.unit));
    let value = (typeof base === 'string' ? amount(base) : Number(base)) * (gain ?? 1) + amount(offset);
    for (const [name, factor] of Object.entries(plus ?? {}))
      value += Number(this.#followed(name, point.unit) ?? 0) * factor;
    if (noise !== undefined) value += amount(noise) * this.#noise(point.name);
    // Twelve digits drop the error of binary arithmetic, so that 12 × 0.275 is 3.3.
    return point.type.type === 'integer' ? Math.round(value) : Number(value.toPrecision(12));
  }

  #scripted({ point, row }: Row): unknown {
    return row.values ? row.values[Math.min(count(this.#reads, point.name), row.values.length - 1)] : row.value;
  }

  #followed(name: string, unit: string | undefined): Value | undefined {
    const held = this.#held.get(name);
    if (typeof held?.value !== 'number' || !held.unit || !unit) return held?.value;
    return convert(held.value, held.unit, unit) ?? held.value;
  }

  /** Each point has a sequence of its own, so that reading one changes no other. */
  #noise(name: string): number {
    const next = this.#noises.get(name) ?? gaussian(`${this.seed} ${name}`);
    this.#noises.set(name, next);
    return next();
  }

  #fault({ point, row: { fault } }: Row, { timeoutMs }: DriverCall): Sample | undefined {
    const turn = fault ? count(this.#calls, point.name) - fault.after : -1;
    const type = turn >= 0 && turn < (fault?.times ?? Infinity) ? fault?.type : undefined;
    this.#disconnected ||= type === 'disconnect';
    if (!type && !this.#disconnected) return undefined;
    if (type === 'overload') return { overload: true, raw: '9.9E37' };
    if (type === 'garbage') return { raw: '#?~' };
    const what = this.#disconnected
      ? 'The connection was lost'
      : type === 'timeout'
        ? `No answer within ${timeoutMs} ms`
        : 'The device refused';
    throw new Error(`${point.name}: ${what} (a simulated fault).`);
  }
}

/** How often a name was counted before. */
function count(counts: Map<string, number>, name: string): number {
  const before = counts.get(name) ?? 0;
  counts.set(name, before + 1);
  return before;
}
