import { type Bench, type BindingRow, isRecord, type Literal, sameData } from '@benchchain/schema';
import { withKey } from './words.js';

/** A bench with a point renamed wherever it stands: bindings, ceilings, the safe state and a simulation's model. */
export function renameInBench(bench: Bench, from: string, to: string): Bench {
  const { bindings, ceilings, safe_state } = bench;
  const follow = <T>(entry: T): T => (isRecord(entry) && entry.point === from ? { ...entry, point: to } : entry);
  const renameInRow = (row: BindingRow): BindingRow => ({
    ...row,
    ...(row.follows === from && { follows: to }),
    ...(isRecord(row.plus) && { plus: withKey(row.plus as Record<string, Literal>, from, to) }),
    ...(Array.isArray(row.when) && { when: row.when.map(follow) }),
  });
  const rows = Object.entries(bindings ?? {}).map(([name, row]) => [name === from ? to : name, renameInRow(row)]);
  return {
    ...bench,
    bindings: bindings && Object.fromEntries(rows),
    ceilings: ceilings && withKey(ceilings, from, to),
    safe_state: safe_state?.map(follow),
  };
}

export function benchNames(bench: Bench, point: string): boolean {
  return Object.hasOwn(bench.bindings ?? {}, point) || !sameData(bench, renameInBench(bench, point, ''));
}
