import type { ResolvedLine, ResolvedProcedure } from '@benchchain/chain';
import { type Outcome, type RunEvent, virtualClock } from '@benchchain/schema';
import type { Demand, ServeContext, Served } from '../point-server.js';
import { type RunOptions, runProcedures } from '../run.js';

export type Reason = 'cannot-pass' | 'cannot-fail' | 'not-reached' | 'not-steered' | 'wrong-verdict';

export interface Doubt {
  reason: Reason;
  message: string;
}

export type Answer = Partial<Served>;

/** Plays the unit for one line, in one run. */
export interface Player extends Pick<RunOptions, 'onBlock'> {
  answer(demand: Demand, context: ServeContext): Answer | Promise<Answer>;
  onEvent?(event: RunEvent): void;
}

/** What is known of one line: how to get past it, and why it is not proven, if it is not. */
export interface Proof {
  player(): Player;
  doubt?: Doubt;
  /** It cannot be made to succeed here, though it may on a bench. */
  opaque?: boolean;
}

/** Runs procedures on the real runner, with nothing but players behind it. */
export function rehearse(
  procedure: ResolvedProcedure,
  playerFor: (line: ResolvedLine) => Player,
  emit: (event: RunEvent) => void,
  signal?: AbortSignal,
): Promise<void> {
  let player: Player;
  return runProcedures([procedure], {
    mode: 'dry',
    clock: virtualClock(),
    signal,
    server: {
      serve: async (demand, context) => ({
        origin: 'simulation',
        by: 'proof',
        ...(await player.answer(demand, context)),
      }),
      listen: async () => {},
    },
    onStep(line) {
      player = playerFor(line);
    },
    onBlock: (block, variables) => player.onBlock?.(block, variables),
    emit(event) {
      player?.onEvent?.(event);
      emit(event);
    },
  });
}

export interface Result {
  /** Of the case, so that the roll-up is on trial too. */
  outcome: Outcome;
  message?: string;
}

/** Runs a line as a case of its own, once for each player. */
export async function tryLine(line: ResolvedLine, players: readonly Player[]): Promise<Result[]> {
  const row = { row: null, values: undefined, before: [], steps: [line], after: [] };
  const cases = [{ definition: { name: line.text, steps: [] }, index: 0, rows: players.map(() => row) }];
  const procedure = {
    definition: { name: line.text },
    before_procedure: [],
    before_each: [],
    after_procedure: [],
    cases,
  };
  const results: Result[] = [];
  let message: string | undefined;
  await rehearse(
    procedure,
    () => players[results.length] as Player,
    (event) => {
      if (event.type === 'step') message = event.message;
      if (event.type === 'case_finished') results.push({ outcome: event.outcome, message });
    },
  );
  return results;
}
