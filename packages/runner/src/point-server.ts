import type { Prompt, ResolvedPoint } from '@benchchain/chain';
import type { Clock, Origin, PromptAnswered, Value } from '@benchchain/schema';

/** One thing that a step needs from the outside. */
export type Demand =
  | { type: 'set'; point: ResolvedPoint; value: Value }
  | { type: 'read'; point: ResolvedPoint; text?: string }
  | { type: 'request'; point: ResolvedPoint; parameters: Record<string, Value> }
  /** Everything heard in the first `windowMs` after `listen`, as a list of `{ at_ms, value }`. */
  | { type: 'collect'; point: ResolvedPoint; windowMs: number }
  | { type: 'ask'; prompt: Prompt }
  | { type: 'serial'; text?: string; pattern?: string };

export interface Served {
  /** In the point's unit. The runner gives it the point's type, and nothing that does not fit passes. */
  value?: unknown;
  origin: Origin;
  /** The device, person or assistant. */
  by: string;
  /** What the instrument sent. It is recorded where the value is not valid. */
  raw?: string;
  /** The instrument was out of range, so there is no value. */
  overload?: boolean;
  /** Nobody gave this answer: it is a prompt's default. */
  defaulted?: boolean;
  marks?: string[];
  /** Present where the demand was put to someone as a prompt. */
  answer?: Pick<PromptAnswered, 'prompt' | 'button' | 'action' | 'channel'>;
}

export interface ServeContext {
  /** Aborts when the run is stopped or, during clean-up, when that step's time is up. */
  signal: AbortSignal;
  /** The run's clock, which is virtual in dry and simulated runs. */
  clock: Clock;
  /** The line being run. */
  text: string;
  picture?: string;
  /** A person marked the step as one that nobody needs to confirm. */
  unattended?: boolean;
}

/** All that the runner knows of the world. A server throws where it cannot serve, and settles soon after an abort. */
export interface PointServer {
  serve(demand: Demand, context: ServeContext): Promise<Served>;
  /** Starts listening on an events point, forgetting what it heard before. */
  listen(point: ResolvedPoint, context: ServeContext): Promise<void>;
}
