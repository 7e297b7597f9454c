import type { ResolvedPoint } from '@benchchain/chain';
import type { Clock, Value } from '@benchchain/schema';
import type * as z from 'zod';

export interface DriverCall {
  signal: AbortSignal;
  /** The run's clock, which is virtual on a simulated bench. */
  clock: Clock;
}

/** A point and the binding row that serves it. */
export interface Channel<Row> {
  point: ResolvedPoint;
  row: Row;
}

export interface Sample {
  value?: unknown;
  raw?: string;
  overload?: boolean;
}

export interface Listener {
  /** What came within `windowMs` of the start of listening, once that time has passed. */
  collect(windowMs: number, call: DriverCall): Promise<unknown>;
}

/** An open device. It has the methods that its driver supports. */
export interface Connection<Row> {
  read?(channel: Channel<Row>, call: DriverCall): Promise<Sample>;
  set?(channel: Channel<Row>, value: Value, call: DriverCall): Promise<void>;
  request?(channel: Channel<Row>, parameters: Record<string, Value>, call: DriverCall): Promise<Sample>;
  listen?(channel: Channel<Row>, call: DriverCall): Promise<Listener>;
  close(): Promise<void>;
}

export interface Driver<Device = unknown, Row = unknown> {
  name: string;
  /** The keys of a device, besides `driver`. Every scalar arrives as text. */
  device: z.ZodType<Device, unknown>;
  /** The keys of a binding row, besides `device`. */
  row: z.ZodType<Row, unknown>;
  open(device: Device, call: DriverCall): Promise<Connection<Row>>;
}

export function defineDriver<Device, Row>(driver: Driver<Device, Row>): Driver<Device, Row> {
  return driver;
}
