import type { RecordType } from '@benchchain/schema';
import type { Change } from '../../edit/change.js';

const NAME = /:?[\p{L}\p{N}_][\p{L}\p{N}_.-]*/gu;

/** What a field is called after a change. One that is gone was renamed if a new one stands in its place. */
export function successorOf(field: string, before: object, after: object): string {
  const successor = Object.keys(after)[Object.keys(before).indexOf(field)] ?? field;
  return Object.hasOwn(after, field) || Object.hasOwn(before, successor) ? field : successor;
}

/** Writes the present names into a text that names points, and fields as `point:field`. */
export function renamerOf(changes: readonly Change[]): (text: string) => string {
  const names = new Map<string, string>();
  for (const { before, after } of changes) {
    if (before && after?.kind === 'point') names.set(before.name, after.name);
    if (!before || after?.kind !== 'type') continue;
    const [old, now] = [(before.content as RecordType).fields, (after.content as RecordType).fields];
    for (const field of Object.keys(old)) {
      if (!Object.hasOwn(now, field)) names.set(`:${field}`, `:${successorOf(field, old, now)}`);
    }
  }
  return (text) => (names.size === 0 ? text : text.replace(NAME, (name) => names.get(name) ?? name));
}
