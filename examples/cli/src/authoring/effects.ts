import { type Context, callOperation, type ReviewView } from '@benchchain/operations';
import { limitEffects } from '@benchchain/results';

/** Puts beside each loosened limit what it would have done to the units on record. */
export async function addEffects(changes: readonly ReviewView[], context: Context): Promise<void> {
  const limits = changes.flatMap(({ loosened }) => loosened).filter(({ kind, point }) => kind === 'loosened' && point);
  const checks = limits.map(({ procedure, case: name, row, point }) => ({ procedure, case: name, row, point }));
  const { effects } = (await callOperation(limitEffects, { checks }, context)).fields;
  for (const [index, limit] of limits.entries()) limit.effect = effects[index] ?? undefined;
}
