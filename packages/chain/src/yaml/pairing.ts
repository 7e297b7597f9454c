import { isRecord, sameData } from '@benchchain/schema';

/** For each item of `after`, the position in `before` of the item it continues, or undefined for a new one. */
export function pairItems(before: readonly unknown[], after: readonly unknown[]): (number | undefined)[] {
  const pairs: (number | undefined)[] = after.map(() => undefined);
  let head = 0;
  const shorter = Math.min(before.length, after.length);
  for (; head < shorter && sameData(before[head], after[head]); head++) pairs[head] = head;
  let tail = 0;
  for (; head + tail < shorter && sameData(before.at(-1 - tail), after.at(-1 - tail)); tail++) {
    pairs[after.length - 1 - tail] = before.length - 1 - tail;
  }

  const waiting = new Map<string, number[]>();
  for (let index = before.length - tail - 1; index >= head; index--) {
    const key = identity(before[index]);
    const positions = waiting.get(key);
    if (positions) positions.push(index);
    else waiting.set(key, [index]);
  }
  for (let index = head; index < after.length - tail; index++)
    pairs[index] = waiting.get(identity(after[index]))?.pop();

  // An unknown item that stands where an item went missing is that item, edited or renamed.
  const taken = new Set(pairs);
  let previous = -1;
  return pairs.map((pair) => {
    const paired = pair ?? (previous + 1 < before.length && !taken.has(previous + 1) ? previous + 1 : undefined);
    taken.add(paired);
    previous = paired ?? previous;
    return paired;
  });
}

function identity(item: unknown): string {
  return JSON.stringify(isRecord(item) ? (item.name ?? item.sentence ?? item) : item);
}
