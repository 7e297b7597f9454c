import type { FileContent, Model, ResolvedPoint, ResolvedProcedure, Snapshot } from '@benchchain/chain';
import type { Rule } from '@benchchain/checks';
import type { Demand, PointServer, RunRecord, ScriptHost, ServeContext } from '@benchchain/runner';
import {
  type Actor,
  type Bench,
  type Clock,
  type Mode,
  type Reason,
  type RunEvent,
  systemClock,
} from '@benchchain/schema';
import { approvalGate } from './blocks/approvals.js';
import type { Interceptor } from './operation.js';
import type { RequestKind } from './queue/kinds.js';
import type { RunRequest } from './run/request.js';
import type { Store } from './store.js';

/** A run that has passed its checks and has not started. */
export interface RunPlan {
  request: RunRequest;
  mode: Mode;
  /** Live: it changes with the next commit, whereas the rest of the plan does not. */
  model: Model;
  procedures: ResolvedProcedure[];
  bench: Bench | undefined;
  snapshot: Snapshot;
  /** Case runs; each variants row is one. */
  total: number;
  partial: boolean;
}

export interface RunSession {
  id: string;
  emit(event: RunEvent): void;
  /** Aborts when the run is stopped. */
  signal: AbortSignal;
  /** The run's clock, which is virtual in dry and simulated runs. */
  clock: Clock;
}

/** A bench for the length of one run. */
export interface PreparedBench extends PointServer {
  /** The points that it does not bind go to the operator. */
  binds(point: ResolvedPoint): boolean;
  /** Sees each demand that goes to the operator first, and throws where the bench forbids it. */
  permit?(demand: Demand, context: ServeContext): void;
  open(session: RunSession): Promise<void>;
  /**
   * Applies the safe state, whose unbound points go to `operator`, and closes the devices. Always called, also where
   * `open` threw or was never reached.
   */
  close(session: RunSession, operator?: PointServer): Promise<void>;
}

export interface BenchProvider {
  /** Refuses where the bench may not be run. Opens no device. */
  prepare(plan: RunPlan & { bench: Bench }, context: Context): Promise<PreparedBench>;
}

/** Gives the reasons why a run may not start. */
export type RunGate = (plan: RunPlan, context: Context) => Reason[] | Promise<Reason[]>;

/** Derives further files, such as a report, from a run that has ended. */
export type RunReporter = (
  record: RunRecord,
  snapshot: Snapshot,
) => Promise<Iterable<[name: string, content: FileContent]>>;

/** The parts that a team assembles. Nothing is a singleton. */
export interface Workbench {
  store: Store;
  clock: Clock;
  /** A team's own check rules. */
  rules: readonly Rule[];
  /** Without it, only runs that use no bench can start. */
  benches?: BenchProvider;
  /** Without it, a script step is an error. */
  scripts?: ScriptHost;
  /** The gate on approvals is always among them. */
  gates: readonly RunGate[];
  reporters: readonly RunReporter[];
  /** Wrapped around every call, the first outermost. */
  interceptors: readonly Interceptor[];
  /** Kinds of request with warnings and hooks of their own. */
  requestKinds?: readonly RequestKind[];
  /** Reads a file that the user names, up to `mostBytes`. Only a host on the caller's own machine gives it. */
  readUserFile?(path: string, mostBytes: number): Uint8Array | Promise<Uint8Array>;
  /** Starts a run and gives its id, for a host that gives runs processes of their own. */
  launch?(request: RunRequest, actor: Actor): Promise<string>;
  /** The runs that this process owns. Stop them and await their end before exiting. */
  readonly owned: Set<{ stop(reason: string): void; finished: Promise<unknown> }>;
}

/** One call's view of a workbench. */
export interface Context extends Workbench {
  actor: Actor;
  /** Aborts when the caller gives up. */
  signal?: AbortSignal;
}

export function createWorkbench(parts: Partial<Omit<Workbench, 'owned'>> & { store: Store }): Workbench {
  const gates = [approvalGate, ...(parts.gates ?? [])];
  return { clock: systemClock, rules: [], reporters: [], interceptors: [], ...parts, gates, owned: new Set() };
}

/** Stops this process's runs and waits for their clean-up. */
export async function stopOwnedRuns({ owned }: Workbench, reason: string): Promise<void> {
  for (const run of owned) run.stop(reason);
  await Promise.allSettled([...owned].map((run) => run.finished));
}
