import { hashOf } from '@benchchain/schema';

/** Normally distributed numbers, the same for the same seed. */
export function gaussian(seed: string): () => number {
  let state = Number.parseInt(hashOf(seed).slice(0, 8), 16) || 1;
  // Marsaglia's xorshift32, which never gives 0.
  const uniform = (): number => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) / 2 ** 32;
  };
  return () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());
}
