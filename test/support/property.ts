import fc from 'fast-check';

const SEED = Number(process.env.BENCHCHAIN_SEED ?? 20270102);

/** How many times more trials to make. `npm run stress` raises it, and takes another seed. */
export const EFFORT = Number(process.env.BENCHCHAIN_EFFORT ?? 1);

/** Seeded, so that a failure repeats. */
export function holds(property, numRuns = 200) {
  return fc.assert(property, { seed: SEED, numRuns: numRuns * EFFORT });
}

/** Seeded numbers from 0 up to 1, for trials that are no properties. */
export function randomNumbers(count) {
  return fc.sample(fc.noBias(fc.nat(9999)), { seed: SEED, numRuns: count }).map((number) => number / 10_000);
}
