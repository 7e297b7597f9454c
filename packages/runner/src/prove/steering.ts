import type { ResolvedLine } from '@benchchain/chain';
import { isNumberType, sameData, type Value } from '@benchchain/schema';
import { BlockPlayer, type Knob, type Observation, type Settings } from './block-player.js';
import { admits } from './expected.js';
import { canHold, guessesFor, type Leaf, leavesIn } from './leaves.js';
import { type Result, tryLine } from './trial.js';

export type Attempt = Result & { player: BlockPlayer };

/** Lines and readings that may be spent on one step, so that the cost of a proof grows with the checks alone. */
const BUDGET = 200_000;
const MOST_SITES = 12;
const MOST_ITERATIONS = 12;

export interface Course {
  /** Which attempts may be given. */
  allowed?(attempt: Attempt): boolean;
  /** Which knobs may be turned. */
  turns?(knob: Knob): boolean;
  /** Whether coming nearer is enough, without reaching the goal's side of the limits. */
  nearer?: boolean;
}

/** Finds settings under which a block file judges a wanted value, by running it. */
export class Steering {
  #spent = 0;

  constructor(
    private readonly line: ResolvedLine,
    private readonly onAttempt: (attempt: Attempt) => void,
  ) {}

  get exhausted(): boolean {
    return this.#spent > BUDGET;
  }

  async run(settings: Settings): Promise<Attempt> {
    const player = new BlockPlayer(settings);
    const attempt = { ...((await tryLine(this.line, [player]))[0] as Result), player };
    this.#spent += player.cost + 10;
    this.onAttempt(attempt);
    return attempt;
  }

  /** The attempt that brings an observation nearest to `goal` and to its side of the limits. */
  async toward(
    { player }: Attempt,
    target: Observation,
    goal: Value,
    { allowed = () => true, turns = () => true, nearer = false }: Course = {},
  ): Promise<Attempt | undefined> {
    const side = admits(target.bounds, goal);
    let best: Attempt | undefined;
    let nearest = Infinity;
    const isDone = (): boolean => nearest === 0 || this.exhausted;
    for (const knob of knobsBefore(player, target).filter(turns)) {
      for (const leaf of leavesIn(knob.type, knob.domain, knob.value)) {
        const tryValue = async (value: Value): Promise<Value | undefined> => {
          if (isDone()) return undefined;
          const attempt = await this.run(new Map(player.settings).set(knob.key, leaf.put(value)));
          const seen = attempt.player.observations.find(({ key }) => key === target.key);
          const miss =
            seen && (nearer || admits(seen.bounds, seen.value) === side) && allowed(attempt)
              ? distance(seen.value, goal)
              : Infinity;
          if (miss < nearest) [best, nearest] = [attempt, miss];
          return seen?.value;
        };
        const [first, ...guesses] = guessesFor(leaf, goal);
        if (first !== undefined) await tryValue(first);
        if (typeof goal === 'number') await closeIn(leaf, target.value as number, goal, tryValue);
        for (const guess of nearest < Infinity ? [] : guesses) await tryValue(guess);
        if (isDone()) return best;
      }
    }
    return best;
  }
}

/** The last turn of each site, and then its first, which carries through a whole loop. Nearest sites first. */
export function knobsBefore({ knobs }: BlockPlayer, target: Observation): Knob[] {
  const ends = new Map<string, [last: Knob, first: Knob]>();
  for (const knob of knobs.slice(0, target.knobs).reverse())
    ends.set(knob.site, [ends.get(knob.site)?.[0] ?? knob, knob]);
  return [...new Set([...ends.values()].slice(0, MOST_SITES).flat())];
}

/** Zero where a number agrees in nine digits, which is as near as a formula can be asked to come. */
function distance(value: Value, goal: Value): number {
  if (typeof value !== 'number' || typeof goal !== 'number') return sameData(value, goal) ? 0 : 1;
  return Math.abs(value - goal) <= Math.max(Math.abs(goal) * 1e-9, 1e-12) ? 0 : Math.abs(value - goal);
}

/** The secant method, and then a nudge each way, since the goal may be a hair past a limit. */
async function closeIn(
  leaf: Leaf,
  start: number,
  goal: number,
  tryValue: (value: Value) => Promise<Value | undefined>,
): Promise<void> {
  if (!isNumberType(leaf.type) || leaf.type.values) return;
  const whole = leaf.type.type === 'integer';
  const { min = -Infinity, max = Infinity } = leaf.domain;
  const fit = (x: number): number => Math.min(max, Math.max(min, whole ? Math.round(x) : x));
  let [x, y] = [leaf.value as number, start];
  const stride = whole ? 1 : Math.abs(x) / 16 || 1;
  let next = fit(x + stride) === x ? fit(x - stride) : fit(x + stride);
  for (let turn = 0; turn < MOST_ITERATIONS && next !== x && canHold(leaf, next); turn++) {
    const seen = await tryValue(next);
    if (seen === y && turn === 0) return;
    // Where the line was not reached, the step went too far.
    if (typeof seen !== 'number') next = fit((x + next) / 2);
    else [x, y, next] = [next, seen, seen === y ? next : fit(next + ((goal - seen) * (next - x)) / (seen - y))];
  }
  const nudges = whole ? [1] : [1e-13, 1e-10, 1e-7, 1e-4].map((share) => (Math.abs(x) || 1) * share);
  for (const nudge of nudges)
    for (const value of [x - nudge, x + nudge]) if (canHold(leaf, value)) await tryValue(value);
}
