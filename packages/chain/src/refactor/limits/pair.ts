/**
 * For each earlier item, the later one that continues it. Each key is tried in turn on what is still unpaired,
 * so the strictest comes first.
 */
export function pairBy<T>(
  before: readonly T[],
  after: readonly T[],
  keys: readonly ((item: T) => string)[],
): (T | undefined)[] {
  if (before.length === 1 && after.length === 1) {
    const loosest = keys.at(-1);
    if (loosest && loosest(before[0] as T) === loosest(after[0] as T)) return [...after];
  }
  const pairs: (T | undefined)[] = before.map(() => undefined);
  const free = new Set(after);
  for (const keyOf of keys) {
    if (free.size === 0) break;
    const waiting = new Map<string, T[]>();
    for (const item of [...free].reverse()) {
      const items = waiting.get(keyOf(item));
      if (items) items.push(item);
      else waiting.set(keyOf(item), [item]);
    }
    before.forEach((item, index) => {
      pairs[index] ??= waiting.get(keyOf(item))?.pop();
      free.delete(pairs[index] as T);
    });
  }
  return pairs;
}
