import fc from 'fast-check';

/** Seeded, so that a failure repeats. `npm run stress` sets other seeds and more runs. */
export function holds(property, numRuns = 200) {
  const seed = Number(process.env.BENCHCHAIN_SEED ?? 20270102);
  return fc.assert(property, { seed, numRuns: numRuns * Number(process.env.BENCHCHAIN_EFFORT ?? 1) });
}
