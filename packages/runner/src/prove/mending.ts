import { isSound, type Value } from '@benchchain/schema';
import type { Knob, Observation } from './block-player.js';
import { admits } from './expected.js';
import { leavesIn } from './leaves.js';
import { samplesFor } from './samples.js';
import { type Attempt, type Course, knobsBefore, type Steering } from './steering.js';

const MOST_ROUNDS = 8;

export const goalsOf = ({ bounds, type }: Observation): Value[] => samplesFor([bounds], type);
const failureIn = ({ player }: Attempt): number => player.observations.findIndex(({ passed }) => passed === false);
const isPast = (attempt: Attempt, index: number): boolean => failureIn(attempt) < 0 || failureIn(attempt) > index;

/** Brings the first check that failed toward its limits. */
async function mendCheck(steering: Steering, attempt: Attempt, course: Course): Promise<Attempt | undefined> {
  const target = attempt.player.observations[failureIn(attempt)] as Observation;
  for (const goal of goalsOf(target).filter((value) => admits(target.bounds, value))) {
    const mended = await steering.toward(attempt, target, goal, course);
    if (mended) return mended;
  }
  return undefined;
}

/**
 * Some checks need two readings to move, as a hysteresis or a gain with its offset does. One knob goes as far as it
 * can, the others mend what is left or was broken by that, and so on in turn.
 */
async function mendInTurns(steering: Steering, start: Attempt, pivot: Knob): Promise<Attempt | undefined> {
  const index = failureIn(start);
  const isPivot = ({ key }: Knob): boolean => key === pivot.key;
  let attempt: Attempt | undefined = start;
  for (let round = 0; round < MOST_ROUNDS && attempt && !isPast(attempt, index); round++) {
    const moved: Attempt | undefined =
      (await mendCheck(steering, attempt, { turns: isPivot })) ??
      (await mendCheck(steering, attempt, { turns: isPivot, nearer: true }));
    if (!moved || isPast(moved, index)) return moved;
    const allowed = (other: Attempt): boolean => isPast(other, failureIn(moved));
    attempt = await mendCheck(steering, moved, { turns: (knob) => !isPivot(knob), allowed });
  }
  return attempt && isPast(attempt, index) ? attempt : undefined;
}

async function mendFailure(steering: Steering, attempt: Attempt): Promise<Attempt | undefined> {
  const index = failureIn(attempt);
  let mended = await mendCheck(steering, attempt, { allowed: (other) => isPast(other, index) });
  for (const pivot of knobsBefore(attempt.player, attempt.player.observations[index] as Observation))
    mended ??= await mendInTurns(steering, attempt, pivot);
  return mended;
}

/** A line that broke, as `mean` does on an empty list, may work with one more or one less of something. */
async function mendError(steering: Steering, { player }: Attempt): Promise<Attempt | undefined> {
  for (const { key, type, domain, value } of player.knobs.slice(-8).reverse()) {
    for (const leaf of leavesIn(type, domain, value)) {
      const next = typeof leaf.value === 'number' ? Math.min(leaf.value + 1, leaf.domain.max ?? Infinity) : !leaf.value;
      if (typeof leaf.value === 'string' || steering.exhausted) continue;
      const attempt = await steering.run(new Map(player.settings).set(key, leaf.put(next)));
      if (attempt.player.cost > player.cost || isSound(attempt.outcome)) return attempt;
    }
  }
  return undefined;
}

/** Mends one failure after the other, and gives the attempt that got furthest. */
export async function satisfy(steering: Steering, start: Attempt): Promise<Attempt> {
  let attempt = start;
  while (!isSound(attempt.outcome) && !steering.exhausted) {
    const mended = await (failureIn(attempt) < 0 ? mendError : mendFailure)(steering, attempt);
    if (!mended) break;
    attempt = mended;
  }
  return attempt;
}
