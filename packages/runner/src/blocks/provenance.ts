import type { Origin, Value } from '@benchchain/schema';
import type { Served } from '../point-server.js';

export type Provenance = Pick<Served, 'origin' | 'by' | 'defaulted' | 'marks'>;

/** A value and what stands behind it. A constant has no provenance. */
export interface Known<T extends Value = Value> {
  value: T;
  from: Provenance | undefined;
}

const WEAKEST_FIRST: readonly Origin[] = ['simulation', 'assistant', 'operator', 'instrument'];

/** What is worked out from several values is no better evidence than the weakest of them. */
export function weakest(...all: (Provenance | undefined)[]): Provenance | undefined {
  return all.reduce((a, b) => {
    if (!a || !b || a === b) return a ?? b;
    const { origin, by } = WEAKEST_FIRST.indexOf(b.origin) < WEAKEST_FIRST.indexOf(a.origin) ? b : a;
    const marks = a.marks && b.marks ? [...new Set([...a.marks, ...b.marks])] : (a.marks ?? b.marks);
    return { origin, by, defaulted: a.defaulted || b.defaulted, marks };
  }, undefined);
}

export function marked(from: Provenance, mark: string): Provenance {
  return from.marks?.includes(mark) ? from : { ...from, marks: [...(from.marks ?? []), mark] };
}
