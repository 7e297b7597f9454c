import type { ReactNode } from 'react';

const DAY_AND_TIME = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });
const TIME = new Intl.DateTimeFormat(undefined, { timeStyle: 'short' });

export function When({ at }: { at: string | number | undefined }): ReactNode {
  const date = new Date(at ?? Number.NaN);
  // A time in a file may have been typed by hand.
  if (Number.isNaN(date.getTime())) return at;
  const today = date.toDateString() === new Date().toDateString();
  return (
    <time className="nowrap" dateTime={date.toISOString()} title={date.toString()}>
      {today ? `Today, ${TIME.format(date)}` : DAY_AND_TIME.format(date)}
    </time>
  );
}

export function duration(ms: number): string {
  if (ms < 1000) return `${Math.round(ms)} ms`;
  return ms < 120_000 ? `${(ms / 1000).toFixed(1)} s` : `${Math.round(ms / 60_000)} min`;
}

/** For statistics. A reading is never rounded: that could show a failed value as inside its limits. */
export function rounded(value: number | null | undefined, digits = 5): string {
  return typeof value === 'number' ? String(Number(value.toPrecision(digits))) : '–';
}

export function percent(share: number | null | undefined): string {
  // Rounded down, so that only a whole reads 100 %.
  return typeof share === 'number' ? `${Math.floor(share * 1000 + 1e-9) / 10} %` : '–';
}

/** A code such as `not_covered`, as words. */
export function words(code: string): string {
  return code.replace(/[_-]/g, ' ');
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
