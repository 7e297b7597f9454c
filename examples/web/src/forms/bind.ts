import { isRecord } from '@benchchain/schema';

export interface Editing<T> {
  value: T;
  onChange(value: T): void;
}

function isBlank(value: unknown): boolean {
  if (Array.isArray(value)) return value.length === 0;
  return isRecord(value) ? Object.values(value).every((item) => item === undefined) : value === '' || value === false;
}

/** Ties inputs to the keys of an object. An input that is cleared takes its key out of the file. */
export function binder<T extends object>({
  value,
  onChange,
}: {
  value: T;
  onChange(value: NoInfer<T>): void;
}): <K extends keyof T>(key: K) => { value: T[K]; onChange(next: T[K] | undefined): void } {
  return (key) => ({
    value: value[key],
    onChange: (next) => onChange({ ...value, [key]: isBlank(next) ? undefined : next }),
  });
}

/** As `binder`, for an object that may be absent as a whole. */
export function optionalBinder<T extends object>({
  value,
  onChange,
}: {
  value: T | undefined;
  onChange(value: T): void;
}): ReturnType<typeof binder<T>> {
  return binder({ value: value ?? ({} as T), onChange });
}

/** Edits a number as the text that was typed. The schema reads numbers from text, and says so where it cannot. */
export function asText({
  value,
  onChange,
}: {
  value: number | undefined;
  onChange(value: number | undefined): void;
}): Editing<string> {
  return { value: String(value ?? ''), onChange: (text) => onChange(text as unknown as number) };
}
