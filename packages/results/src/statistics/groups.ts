import { own } from '@benchchain/schema';
import * as z from 'zod';
import type { RunRow } from '../database/tables.js';

const DAY_MS = 24 * 3_600_000;

function mondayOf(time: string): string {
  const day = new Date(time);
  return new Date(day.getTime() - ((day.getUTCDay() + 6) % 7) * DAY_MS).toISOString().slice(0, 10);
}

const BY_RUN: Record<string, (run: RunRow) => string | null> = {
  hour: (run) => `${run.started_at.slice(0, 13)}:00`,
  day: (run) => run.started_at.slice(0, 10),
  week: (run) => mondayOf(run.started_at),
  month: (run) => run.started_at.slice(0, 7),
  station: (run) => run.station,
  bench: (run) => run.bench,
  operator: (run) => run.operator,
  part: (run) => run.part,
  release: (run) => run.release,
  serial: (run) => run.serial,
  definitions: (run) => run.definitions.slice(0, 12),
};

/** These pool measurements. Every other key splits them, and the yield too. */
const POOLING = ['check', 'point'];
const KEYS = [...Object.keys(BY_RUN), 'instrument', ...POOLING];

const GroupKey = z
  .string()
  .refine((key) => KEYS.includes(key) || /^label:./.test(key), `must be one of ${KEYS.join(', ')} or label:KEY`);

export const groupKey = {
  group_by: z
    .preprocess(
      (keys) => (typeof keys === 'string' ? keys.split(',').map((key) => key.trim()) : keys),
      z.array(GroupKey).max(4),
    )
    .optional()
    .describe(`${KEYS.join('|')}|label:KEY`),
};

export type Group = Record<string, string | null>;

export function splittingKeys(keys: readonly string[]): string[] {
  return keys.filter((key) => !POOLING.includes(key));
}

export function groupOf(keys: readonly string[], run: RunRow, instrument: string | null): Group {
  const value = (key: string): string | null => {
    if (key === 'instrument') return instrument;
    return key.startsWith('label:')
      ? (own<string>(JSON.parse(run.labels), key.slice('label:'.length)) ?? null)
      : (BY_RUN[key]?.(run) ?? null);
  };
  return Object.fromEntries(keys.map((key) => [key, value(key)]));
}

export function groupText(group: Group): string {
  return Object.entries(group)
    .map(([key, value]) => `${key} ${value ?? 'none'}`)
    .join(', ');
}
