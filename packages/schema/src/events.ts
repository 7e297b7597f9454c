import type { Actor, Channel } from './actor.js';
import type { Bounds } from './bounds.js';
import type { Outcome } from './outcome.js';
import type { Phase, VariantsRow } from './procedure.js';
import type { Button, StepKind } from './step.js';
import type { Value } from './value.js';

// A run's journal is these events, one JSON object a line. Everything else about a run is derived from them.

export type Mode = 'dry' | 'simulated' | 'real';

/** Where a value came from. The channel that carried it decides, not the caller. */
export type Origin = 'instrument' | 'simulation' | 'operator' | 'assistant';

/** What is known of a run before its first step. */
export interface RunHeader {
  id: string;
  mode: Mode;
  started_at: string;
  started_by: Actor;
  procedures: string[];
  /** Case runs planned; each variants row is one. */
  total: number;
  /** Only some cases were selected, so the outcome is no verdict on the unit. */
  partial: boolean;
  /** SHA-256 of `snapshot.json`, the exact definitions that ran. */
  definitions_hash: string;
  bench?: string;
  station?: string;
  operator?: string;
  part?: string;
  suite?: string;
  plan?: string;
  release?: string;
  labels?: Record<string, string>;
  unattended?: boolean;
  allow_remote_answers?: boolean;
  /** Unreviewed changes by an assistant, which the person who started the run acknowledged. */
  acknowledged?: string[];
}

export interface RunStarted extends RunHeader {
  type: 'run_started';
}

export interface DeviceIdentity {
  name: string;
  driver: string;
  identity?: string;
  calibration_due?: string;
}

export interface DeviceOpened extends DeviceIdentity {
  type: 'device';
}

export interface SerialSet {
  type: 'serial';
  serial: string;
  origin: Origin;
  by: string;
}

/** Steps that follow, up to the next `case_started`, are this procedure's preparation. */
export interface ProcedureStarted {
  type: 'procedure_started';
  procedure: string;
}

export interface CaseStarted {
  type: 'case_started';
  name: string;
  /** The variants row, counted from 1; null for a case without a table. */
  row: number | null;
  values?: VariantsRow;
  /** Counted from 1, and present only where the case declares retries. */
  attempt?: number;
}

/** One entry of what a `collect` heard, timed from the start of listening. */
export interface Occurrence {
  at_ms: number;
  value: Value;
}

/** A value that was read, and how it was judged. It belongs to the next `step` event. */
export interface Reading {
  type: 'reading';
  /** A data point, or the name of a typed answer or a computed measurement. */
  point: string;
  /** Null where nothing valid came; `raw` then keeps what did. */
  value: Value | null;
  unit?: string;
  origin: Origin;
  /** The device, person or assistant that gave it. */
  by: string;
  /** Milliseconds since the run started. */
  t: number;
  raw?: string;
  /** For a `collect`: when each entry of `value` came. */
  at_ms?: number[];
  /** Marks such as `retained` or `computed`. */
  marks?: string[];
  bounds?: Bounds;
  /** Present where the reading was judged. */
  passed?: boolean;
}

/** A point that was set. It belongs to the next `step` event. */
export interface PointSet {
  type: 'set';
  point: string;
  value: Value;
  unit?: string;
  origin: Origin;
  by: string;
  t: number;
}

/** A prompt that was answered. It belongs to the next `step` event. */
export interface PromptAnswered {
  type: 'answer';
  prompt: string;
  button: string;
  action: Button['action'];
  origin: Origin;
  /** `nobody` in an unattended run or after a time-out. */
  by: string;
  channel?: Channel;
}

export interface StepFinished {
  type: 'step';
  phase: Phase;
  kind: StepKind;
  /** The line as it ran, with the row's values written in. */
  text: string;
  /** The sentence of the step that it matched. */
  sentence: string;
  outcome: Outcome;
  ms: number;
  message?: string;
}

export interface CaseFinished {
  type: 'case_finished';
  outcome: Outcome;
  ms: number;
  /** Another attempt follows, and that one gives the case its outcome. */
  retried?: boolean;
}

/** Something that happened outside any step, such as a device that did not open. It counts in the outcome. */
export interface Incident {
  type: 'incident';
  outcome: Outcome;
  message: string;
}

export interface SafeState {
  type: 'safe_state';
  confirmed: boolean;
  message?: string;
}

export interface RunFinished {
  type: 'run_finished';
  finished_at: string;
  outcome: Outcome;
}

/** The last line of a stored journal, added once the run's other files are written. */
export interface RunSealed {
  type: 'sealed';
  /** The SHA-256 of each picture and result file, with line ends normalised, by its path in the run's folder. */
  files: Record<string, string>;
}

export type RunEvent =
  | RunStarted
  | DeviceOpened
  | SerialSet
  | ProcedureStarted
  | CaseStarted
  | Reading
  | PointSet
  | PromptAnswered
  | StepFinished
  | CaseFinished
  | Incident
  | SafeState
  | RunFinished
  | RunSealed;
