import type { Access, Bounds, Button, Value, ValueType } from '@benchchain/schema';
import type { Program } from './blocks/plan.js';

/** A data point with its types written out. */
export interface ResolvedPoint {
  name: string;
  access: Access;
  type: ValueType;
  unit?: string;
  description?: string;
  /** A request's parameters, as the fields of a record. */
  parameters: Extract<ValueType, { type: 'record' }>;
  range?: { min?: number; max?: number };
  sensitive?: boolean;
}

/** The control in which an operator gives a value. */
export interface PromptInput {
  mode: 'yes_no' | 'number' | 'text' | 'choice';
  type: ValueType;
  required: boolean;
  min?: number;
  max?: number;
  options?: string[];
  default?: Value;
}

/** A question or an instruction for the operator. */
export interface Prompt {
  text: string;
  title?: string;
  input?: PromptInput;
  /** The declared buttons. Where there are none, the prompt gets a Continue button. */
  buttons?: Button[];
  defaultButton?: string;
  timeoutMs?: number;
  video?: string;
}

export interface Polling {
  withinMs: number;
  everyMs: number;
}

/** What one line of a test does, with every value worked out. */
export type Action =
  | { type: 'set'; point: ResolvedPoint; value: Value }
  | { type: 'read'; point: ResolvedPoint; bounds?: Bounds; polling?: Polling; text?: string }
  | { type: 'request'; point: ResolvedPoint; parameters: Record<string, Value>; bounds?: Bounds; polling?: Polling }
  | { type: 'collect'; point: ResolvedPoint; forMs: number; bounds?: Bounds }
  | { type: 'ask'; prompt: Prompt; bounds?: Bounds }
  | { type: 'serial'; text?: string; pattern?: string }
  | { type: 'wait'; ms: number }
  | { type: 'blocks'; program: Program; inputs: Record<string, Value> }
  | {
      type: 'script';
      path: string;
      source: string;
      points: ResolvedPoint[];
      timeoutMs: number;
      inputs: Record<string, string>;
    };

export type ActionOf<T extends Action['type']> = Extract<Action, { type: T }>;
