import { type Bench, type Criteria, type Does, isRecord, type Literal, own, type ValueType } from '@benchchain/schema';
import type { ResolvedPoint } from '../../action.js';

/** Where a single value stands: in a point itself, or in a field of a record type. */
export type Slot =
  { point: string; type?: undefined; field?: undefined } | { type: string; field: string; point?: undefined };

/** Gives the new spelling of each field name and each single value that is written for a point. */
export interface Speller {
  field?(slot: Slot & { field: string }): string;
  value?(written: string, slot: Slot): string;
}

interface Place {
  type: ValueType | undefined;
  slot: Slot;
}

const SINGLE_KEYS = ['min', 'max', 'above', 'below', 'nominal', 'expect', 'not'] as const;

/** Walks what is written for a point along with the point's type. */
export class TypedWalk {
  constructor(
    private readonly speller: Speller,
    private readonly pointOf: (name: string) => ResolvedPoint | undefined,
  ) {}

  does(does: Does): Does {
    const point = 'point' in does ? this.pointOf(does.point) : undefined;
    if (!point) return does;
    const place = placeOf(point);
    if (does.type === 'set') return { ...does, target: this.literal(does.target, place) };
    const judged = { ...does, ...this.criteria(does as Criteria, place) };
    if (does.type !== 'request' || !does.parameters) return judged as Does;
    return { ...judged, parameters: this.literal(does.parameters, { ...place, type: point.parameters }) } as Does;
  }

  bench(bench: Bench): Bench {
    const typed = (written: Literal, name: string): Literal => {
      const point = this.pointOf(name);
      return point ? this.literal(written, placeOf(point)) : written;
    };
    const bindings = Object.entries(bench.bindings ?? {}).map(([name, row]) => {
      const keys = Object.entries(row).map(([key, item]) => [
        key,
        key === 'value' || key === 'values' ? typed(item, name) : item,
      ]);
      return [name, Object.fromEntries(keys)];
    });
    return {
      ...bench,
      bindings: bench.bindings && Object.fromEntries(bindings),
      safe_state: bench.safe_state?.map((entry) => ({ ...entry, target: typed(entry.target, entry.point) })),
    };
  }

  literal(written: Literal, place: Place): Literal {
    if (typeof written === 'string') return this.speller.value?.(written, place.slot) ?? written;
    if (Array.isArray(written)) return written.map((item) => this.literal(item, place));
    return this.#fields(written, place, (item, inner) => this.literal(item, inner));
  }

  criteria(criteria: Criteria, place: Place): Criteria {
    const result: Record<string, unknown> = { ...criteria };
    for (const key of SINGLE_KEYS) if (criteria[key] !== undefined) result[key] = this.literal(criteria[key], place);
    // Below `contains`, a single value still stands for `{ expect: value }`.
    const nested = (item: unknown, inner: Place): unknown =>
      isRecord(item) ? this.criteria(item, inner) : this.literal(item as Literal, inner);
    const { fields, contains } = criteria;
    if (fields) result.fields = this.#fields(fields, place, nested);
    if (contains !== undefined) {
      const byField = entryOf(place.type)?.type === 'record' && isRecord(contains);
      result.contains = byField
        ? this.#fields(contains as Record<string, Literal>, place, nested)
        : nested(contains, place);
    }
    return result;
  }

  /** A key may be a path such as `detail:severity`. */
  #fields<T>(fields: Record<string, T>, place: Place, visit: (item: T, place: Place) => T): Record<string, T> {
    const entries = Object.entries(fields).map(([path, item]) => {
      let inner = place;
      const names = path.split(':').map((field) => {
        const record = entryOf(inner.type);
        const slot = { type: record?.type === 'record' ? record.name : '', field };
        inner = { slot, type: record?.type === 'record' ? own(record.fields, field) : undefined };
        return this.speller.field?.(slot) ?? field;
      });
      return [names.join(':'), visit(item, inner)];
    });
    return Object.fromEntries(entries);
  }
}

function placeOf({ name, type }: ResolvedPoint): Place {
  return { type, slot: { point: name } };
}

function entryOf(type: ValueType | undefined): ValueType | undefined {
  return type?.type === 'list' ? type.of : type;
}
