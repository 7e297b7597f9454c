import type { Mode, Value } from '@benchchain/schema';

/** Criteria as a step writes them. A number is in `unit`; text such as `100 mV` is converted to it. */
export interface ScriptCriteria {
  unit?: string;
  min?: number | string;
  max?: number | string;
  above?: number | string;
  below?: number | string;
  nominal?: number | string;
  tolerance?: number | string;
  expect?: number | string | boolean;
  not?: number | string | boolean;
  matches?: string;
}

/** What a script can do. Numbers are in their point's unit, and a time is text such as `20 ms`. */
export interface ScriptBench {
  /** A script that reaches equipment by itself must leave it alone unless this is `real`. */
  mode: Mode;
  set(point: string, value: Value): Promise<void>;
  read<T extends Value = number>(point: string): Promise<T>;
  request<T extends Value = Value>(point: string, parameters?: Record<string, Value>): Promise<T>;
  listen(point: string): Promise<void>;
  collect<T extends Value = Value>(point: string, time: string): Promise<{ at_ms: number; value: T }[]>;
  wait(time: string): Promise<void>;
  /** An instruction that the operator confirms. */
  ask(text: string): Promise<void>;
  record(name: string, value: number | string | boolean, unit?: string): Promise<void>;
  check(name: string, value: number | string | boolean, criteria: ScriptCriteria): Promise<void>;
}

/** The default export of a script. Its inputs are the step's `with`, as text. */
export type Script = (bench: ScriptBench, inputs: Record<string, string>) => Promise<void>;

export interface ScriptJob {
  path: string;
  /** The text that was approved, which is what must run, whatever the file holds by now. */
  source: string;
  inputs: Record<string, string>;
  mode: Mode;
  /** How long the script may go on without a call to the bench. */
  timeoutMs: number;
  signal: AbortSignal;
  /** Carries out a method of `ScriptBench`. Once one rejects, the script must be ended with that error. */
  call(method: string, args: unknown[]): Promise<unknown>;
}

/** Runs a script to its end and that of all its calls, or rejects. `@benchchain/workspace` has one for Node. */
export type ScriptHost = (job: ScriptJob) => Promise<void>;
