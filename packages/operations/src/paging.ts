import { LIMITS, refuse, wholeNumber } from '@benchchain/schema';
import * as z from 'zod';

/** Spread into the input of an operation that lists. */
export const pagingKeys = { cursor: z.string().optional(), limit: wholeNumber(1, 100_000).optional() };

export interface Paging {
  cursor?: string;
  limit?: number;
}

export interface PageInfo {
  total: number;
  next_cursor?: string;
}

/** An answer carries its items twice, as text and as fields, and needs room for the rest. */
const PAGE_BYTES = LIMITS.answerBytes / 2 - 400;

/** Takes `limit` items or, without one, as many as keep the answer small. Always at least one. */
export function takePage<T, Shown>(
  items: Iterable<T>,
  limit: number | undefined,
  show: (item: T) => Shown,
): { shown: Shown[]; more: boolean } {
  const shown: Shown[] = [];
  let bytes = 0;
  for (const item of items) {
    if (shown.length === limit) return { shown, more: true };
    const view = show(item);
    if (limit === undefined) bytes += new TextEncoder().encode(JSON.stringify(view)).length + 8;
    if (bytes > PAGE_BYTES && shown.length > 0) return { shown, more: true };
    shown.push(view);
  }
  return { shown, more: false };
}

/** One page of a list. `show` is called only for the items that get on it. */
export function page<T, Shown = T>(
  items: readonly T[],
  { cursor = '0', limit }: Paging,
  show: (item: T) => Shown = (item) => item as unknown as Shown,
): [Shown[], PageInfo] {
  if (!/^\d+$/.test(cursor))
    refuse('invalid', 'The cursor is not one that this list gave.', 'Leave it out to start again.');
  const start = Number(cursor);
  const { shown, more } = takePage(items.slice(start), limit, show);
  return [shown, { total: items.length, ...(more && { next_cursor: String(start + shown.length) }) }];
}

/** A heading, a line for each item, and how to get the next page. */
export function pageText(
  heading: string,
  lines: readonly string[],
  { next_cursor }: Pick<PageInfo, 'next_cursor'>,
): string {
  return [heading, ...lines, ...(next_cursor ? [`More follow: pass cursor "${next_cursor}".`] : [])].join('\n');
}

/** Whether each word of a search is somewhere in the texts, in any letter case. */
export function matchesSearch(search: string | undefined, ...texts: (string | undefined)[]): boolean {
  if (!search) return true;
  const haystack = texts.join(' ').toLowerCase();
  return search
    .toLowerCase()
    .split(/\s+/)
    .every((word) => haystack.includes(word));
}
