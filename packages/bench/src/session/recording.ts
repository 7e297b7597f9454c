import type { Listener, Sample } from '../driver.js';
import { decode } from '../values/decode.js';
import type { Route } from '../wiring/wiring.js';
import { type Devices, unsupported } from './devices.js';
import type { Caller } from './time-limit.js';

const MOST_EVENTS = 100_000;

/** What an events point reports from the start of listening. */
export class Recording {
  readonly #heard: { at: number; sample: Sample }[] = [];
  #listener: Listener | undefined;
  #startedAt = 0;

  constructor(
    private readonly devices: Devices,
    private readonly route: Route,
  ) {}

  async start(caller: Caller): Promise<void> {
    const { devices, route } = this;
    const hear = (sample: Sample, at = caller.clock.now()): void => {
      if (this.#heard.length <= MOST_EVENTS) this.#heard.push({ at, sample });
    };
    await devices.routed(route, undefined, caller, async (connection, call) => {
      this.#listener = await (connection.listen?.(route, hear, call) ?? unsupported(route, 'listen'));
    });
    this.#startedAt = caller.clock.now();
  }

  /** Waits for the end of the window. Silence counts only once the driver has confirmed that it could have heard. */
  async collect(windowMs: number, caller: Caller): Promise<Sample> {
    const { point, via, conversion } = this.route;
    const left = this.#startedAt + windowMs - caller.clock.now();
    if (left > 0) await caller.clock.sleep(left, caller.signal);
    const link = this.devices.link(via);
    await link.call(via, caller, (_, call) => (this.#listener as Listener).confirm(call));
    if (this.#heard.length > MOST_EVENTS) throw new Error(`${point.name} reported more than ${MOST_EVENTS} events.`);
    const value = this.#heard
      .toSorted((a, b) => a.at - b.at)
      .map(({ at, sample }) => ({
        at_ms: Math.max(0, Math.round((at - this.#startedAt) * 1000) / 1000),
        value: decode(point.type, link.secrets.blank(sample), conversion).value,
      }));
    const marks = [...new Set(this.#heard.flatMap(({ sample }) => sample.marks ?? []))];
    return { value, marks: marks.length > 0 ? marks : undefined };
  }

  stop(): void {
    this.#listener?.stop();
  }
}
