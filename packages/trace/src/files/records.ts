import { type FileContent, textOf } from '@benchchain/chain';
import { refuse, validate } from '@benchchain/schema';
import type * as z from 'zod';

/** Reads a tracked file that holds a JSON list, one record a line, and keeps the last reading of each path. */
export function recordReader<T>(
  schema: z.ZodType<T, unknown>,
): (path: string, content: FileContent | undefined) => readonly T[] {
  const last = new Map<string, { text: string; records: T[] }>();
  return (path, content) => {
    const text = content === undefined ? '[]' : textOf(content);
    const known = last.get(path);
    if (known?.text === text) return known.records;
    const records = parseList(path, text).map((item, index) => {
      const result = validate(schema, item);
      return result.ok ? result.value : damaged(path, `in record ${index + 1}, ${result.problems[0]?.message}`);
    });
    last.set(path, { text, records });
    return records;
  };
}

/** One record a line keeps diffs and merges simple. Undefined, which deletes the file, where there is none. */
export function recordsText(records: readonly unknown[]): string | undefined {
  return records.length > 0 ? `[\n${records.map((record) => JSON.stringify(record)).join(',\n')}\n]\n` : undefined;
}

export function parseList(path: string, text: string): unknown[] {
  try {
    const value: unknown = JSON.parse(text.trim());
    if (Array.isArray(value)) return value;
  } catch {}
  return damaged(path, 'it must hold a JSON list.');
}

function damaged(path: string, cause: string): never {
  return refuse('findings', `${path} is damaged: ${cause}`, 'Restore it, or finish its merge.');
}
