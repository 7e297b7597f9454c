import type { ResolvedPoint } from '@benchchain/chain';
import { isRecord, own } from '@benchchain/schema';
import type { Sample } from '../driver.js';

/** The part of a JSON text at a path such as `channels:0:volts`. Undefined where it is not there, or is no JSON. */
export function pickJson(text: string, path: string | undefined): unknown {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch {
    return undefined;
  }
  for (const key of path?.split(':') ?? []) {
    value = Array.isArray(value)
      ? /^\d+$/.test(key)
        ? value[Number(key)]
        : undefined
      : isRecord(value)
        ? own(value, key)
        : undefined;
  }
  return value;
}

/** A message is JSON where the row picks from it or it starts like JSON, and otherwise is the value as text. */
export function sampleOf(text: string, pick: string | undefined, { type }: ResolvedPoint): Sample {
  const json = pick !== undefined || (type.type === 'text' ? /^\s*"/ : /^\s*["[{]/).test(text);
  return { value: json ? pickJson(text, pick) : text.trim(), raw: text };
}
