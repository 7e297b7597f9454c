import { type Breakage, breakageOf, type Draft, type Subject } from '@benchchain/chain';
import { keepingTag } from '@benchchain/marking';
import { type Definition, parseOrRefuse, plural, refuseAll, type TestCase } from '@benchchain/schema';
import type * as z from 'zod';

const MOST_LISTED = 8;
const MISSING_NAME = ['unknown-field', 'unknown-value', 'unknown-characteristic'];

/** A definition with the keys given replaced. An empty text, list or mapping takes its key out, as `remove` does. */
export function patched<T extends Definition | TestCase>(
  schema: z.ZodType<T, unknown>,
  old: T,
  given: object,
  remove: readonly string[] = [],
): T {
  const isEmpty = (key: string, value: unknown): boolean =>
    value === '' || (typeof value === 'object' && key !== 'steps' && Object.keys(value ?? {}).length === 0);
  const entries = Object.entries(given).filter(([, value]) => value !== undefined);
  const gone = [...remove, ...entries.filter(([key, value]) => isEmpty(key, value)).map(([key]) => key)];
  const merged = Object.entries({ ...old, ...Object.fromEntries(entries) }).filter(([key]) => !gone.includes(key));
  // Parsing puts the keys in the order in which a file has them.
  return keepingTag(old, parseOrRefuse(schema, Object.fromEntries(merged)));
}

/**
 * Edits something that steps or lines depend on, and says what no longer runs. That is allowed, since mending it may
 * take a second change; but where the edit `deletes` a field, a named value or a characteristic in use, it is refused.
 */
export function editShared(draft: Draft, subject: Subject, edit: () => void, deletes = false): string[] {
  const broken = breakageOf(draft.model, [subject], edit);
  const users = deletes ? broken.filter(({ rule }) => MISSING_NAME.includes(rule)) : [];
  const fix = 'Change those first, or use a rename tool.';
  refuseAll(
    users
      .slice(0, MOST_LISTED * 4)
      .map(({ message }) => ({ code: 'in-use', message: `It is in use by the ${message}`, fix })),
  );
  return brokenNotes(broken);
}

export function brokenNotes(broken: readonly Breakage[]): string[] {
  if (broken.length === 0) return [];
  const lines = broken.slice(0, MOST_LISTED).map(({ message }) => `- ${message}`);
  return [`${plural(broken.length, 'user')} can no longer run:`, ...lines];
}

/** Whether a mapping has lost a key. */
export function losesKey(before: object | undefined, after: object | undefined): boolean {
  return Object.keys(before ?? {}).some((key) => !Object.hasOwn(after ?? {}, key));
}

/** For a plan that is nothing but one of the chain's renames, each of which proves that no line changes its meaning. */
export function onlyRenames(draft: Draft, notes: string[]): string[] {
  draft.keepsMeaning = true;
  return notes;
}
