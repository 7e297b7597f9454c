import type { ResolvedPoint } from '@benchchain/chain';
import type { Report } from '@benchchain/checks';
import type { Clock, Literal, Value } from '@benchchain/schema';
import type * as z from 'zod';
import type { Secret } from './wiring/keys.js';

/** One call into a driver. A device gets one call at a time. */
export interface DriverCall {
  /** Aborts when the run is stopped or the time limit has passed. */
  readonly signal: AbortSignal;
  /** As the signal's, and cheaper. */
  throwIfAborted(): void;
  /** The run's clock, which is virtual on a simulated bench. */
  clock: Clock;
  /** The device's `timeout`. */
  timeoutMs: number;
  /** Starts the time limit afresh, for a call that takes several exchanges. Throws once the signal has aborted. */
  allow(ms?: number): void;
}

export interface OpenCall<Device = unknown, Row = unknown> extends DriverCall {
  /** Every row that the bench binds through this driver. */
  channels: readonly Channel<Row, Device>[];
  /** Reads a secret from the environment. From then on it is blanked in all that the device says. */
  secret(reference: Secret): string;
  /** Blanks the secrets in a text. Needed only before shortening one, which could cut a secret in two. */
  blank(text: string): string;
}

/** A point, the binding row that serves it, and that row's device. */
export interface Channel<Row = unknown, Device = unknown> {
  point: ResolvedPoint;
  row: Row;
  device: Device;
}

/** What a device gave. Text is fine for any type: the bench parses it, and applies the row's scale and unit. */
export interface Sample {
  value?: unknown;
  /** What came on the wire, which the record keeps where the value is not valid. */
  raw?: string;
  overload?: boolean;
  marks?: string[];
}

/** Takes one event. `at` is a time on the run's clock, by default now. */
export type Hear = (sample: Sample, at?: number) => void;

export interface Listener {
  /** Called once the window has closed. Throws unless the connection was alive throughout. */
  confirm(call: DriverCall): Promise<void>;
  stop(): void;
}

/** An open device. It has the methods that its driver supports, and each throws where the device did not comply. */
export interface Connection<Row = unknown, Device = unknown> {
  /** What the device says it is. A run stops where this differs from what was commissioned. */
  readonly identity?: string;
  /** Set once the connection has broken. The bench opens the device again to apply the safe state. */
  readonly lost?: Error;
  read?(channel: Channel<Row, Device>, call: DriverCall): Promise<Sample>;
  set?(channel: Channel<Row, Device>, value: Value, call: DriverCall): Promise<void>;
  request?(channel: Channel<Row, Device>, parameters: Record<string, Value>, call: DriverCall): Promise<Sample>;
  listen?(channel: Channel<Row, Device>, hear: Hear, call: DriverCall): Promise<Listener>;
  /** Sends one of the commands of `on_open`, `on_close` or `before`. */
  command?(text: string, call: DriverCall): Promise<void>;
  /** Tells a model of each set and request of the run, whoever serves it. */
  notice?(point: ResolvedPoint, value: Value | undefined, clock: Clock): void;
  close(): Promise<void>;
}

/** A row that may suit a point. */
export interface Proposal {
  row: Record<string, Literal>;
  note: string;
}

export interface Driver<Device = unknown, Row = unknown> {
  name: string;
  description?: string;
  /** The driver's own keys of a device. Every scalar arrives as text. Without a schema, any key is taken. */
  device?: z.ZodType<Device, unknown>;
  /** The driver's own keys of a binding row. */
  row?: z.ZodType<Row, unknown>;
  /** Its values are no evidence about a unit. Its calls take no real time, and so get no time limit. */
  simulated?: boolean;
  /** Whether its connections have `command`. */
  takesCommands?: boolean;
  /** Where the device is. Only one run on the machine has an address at a time. */
  address?(device: Device): string;
  /** Devices that differ only in these keys are on one bus, and share a connection. */
  busKeys?: readonly string[];
  /** What is wrong with a row for its point. `bound` finds the bench's other points. It opens nothing. */
  check?(channel: Channel<Row, Device>, bound: (name: string) => ResolvedPoint | undefined): Iterable<Report>;
  /** The driver's catalogue: rows that may suit a point, the likeliest first. */
  propose?(point: ResolvedPoint): Proposal[];
  /** Connects, and changes nothing on the device: commissioning probes with it. Import libraries in here. */
  open(device: Device, call: OpenCall<Device, Row>): Promise<Connection<Row, Device>>;
}

export function defineDriver<Device, Row>(driver: Driver<Device, Row>): Driver<Device, Row> {
  return driver;
}
