import {
  type Bench,
  type BindingRow,
  type Criteria,
  type Does,
  isNumberType,
  isRecord,
  type Literal,
  own,
  type ValueType,
} from '@benchchain/schema';
import type { ResolvedPoint } from '../../action.js';
import { blocksPath } from '../../blocks/files.js';
import type { Resolver } from '../../resolve/resolver.js';
import { mapTexts } from '../words.js';

/** Gives the new spelling of each field name, and of each single value that is written where names are allowed. */
export interface Speller {
  field?(type: string, field: string): string;
  /** `values` is the very object in the definition of the point or field. */
  value?(written: string, values: object): string;
}

type Typed = ValueType | undefined;

/** In a binding row: the path in `{value:field}` or `{parameter:field}`, and the field in a pattern's `(?<field>`. */
const PLACEHOLDER = /(?<=\{)[^{}\s"]+(?=\})/g;
const NAMED_GROUP = /(?<=\(\?<)[^=!>]+(?=>)/g;

const SINGLE_KEYS = ['min', 'max', 'above', 'below', 'nominal', 'expect', 'not'] as const;

/** Walks what steps and benches write for a point along with the point's type. */
export class TypedWalk {
  constructor(
    private readonly resolver: Resolver,
    private readonly speller: Speller,
  ) {}

  does(does: Does): Does {
    if (does.type === 'blocks') {
      const inputs = this.resolver.program(blocksPath(does.file))?.inputs ?? [];
      const typeOf = (key: string): Typed => inputs.find(({ name }) => name === key)?.type;
      return { ...does, with: does.with && mapValues(does.with, (item, key) => this.#literal(item, typeOf(key))) };
    }
    const point = 'point' in does ? this.#point(does.point) : undefined;
    if (!point) return does;
    if (does.type === 'set') return { ...does, target: this.#literal(does.target, point.type) };
    const judged = this.#criteria(does as Criteria, point.type);
    const parameters = does.type === 'request' && does.parameters;
    return (parameters ? { ...judged, parameters: this.#literal(parameters, point.parameters) } : judged) as Does;
  }

  bench(bench: Bench): Bench {
    const { bindings, safe_state } = bench;
    return {
      ...bench,
      bindings: bindings && mapValues(bindings, (row, name) => this.#row(row, this.#point(name))),
      safe_state: safe_state?.map((entry) => ({
        ...entry,
        target: this.#literal(entry.target, this.#point(entry.point)?.type),
      })),
    };
  }

  #row(row: BindingRow, point: ResolvedPoint | undefined): BindingRow {
    if (!point) return row;
    const simulated = (item: Literal): Literal => {
      if (Array.isArray(item)) return item.map(simulated);
      const timed = point.access === 'events' && typeof item === 'object' && item.at_ms !== undefined && item.value;
      return timed ? { ...item, value: this.#literal(timed, point.type) } : this.#literal(item, point.type);
    };
    const reaction = (entry: Literal): Literal => {
      if (typeof entry !== 'object' || Array.isArray(entry)) return entry;
      const cause = this.#point(String(entry.point))?.type;
      return mapValues(entry, (item, key) =>
        key === 'value' ? simulated(item) : key === 'is' ? this.#literal(item, cause) : item,
      );
    };
    const scope: ValueType = { ...point.parameters, fields: { value: point.type, ...point.parameters.fields } };
    const template = (text: string): string =>
      text
        .replace(PLACEHOLDER, (path) => this.#path(path, scope)[0])
        .replace(NAMED_GROUP, (name) => this.#path(name, point.type)[0]);
    return mapValues<Literal>(row, (item, key) => {
      if (key === 'value' || key === 'values' || key === 'initial') return simulated(item);
      if (key === 'when' && Array.isArray(item)) return item.map(reaction);
      if (key === 'map') return mapTexts(item, (text) => this.#literal(text, point.type) as string);
      return mapTexts(item, template);
    }) as BindingRow;
  }

  #point(name: string): ResolvedPoint | undefined {
    const point = this.resolver.point(name);
    return 'access' in point ? point : undefined;
  }

  #literal(written: Literal, type: Typed): Literal {
    if (Array.isArray(written)) return written.map((item) => this.#literal(item, type));
    if (typeof written !== 'string') return this.#fields(written, type, (item, inner) => this.#literal(item, inner));
    const entry = entryOf(type);
    return (entry && isNumberType(entry) && entry.values && this.speller.value?.(written, entry.values)) || written;
  }

  #criteria(criteria: Criteria, type: Typed): Criteria {
    const result: Record<string, unknown> = { ...criteria };
    for (const key of SINGLE_KEYS) if (criteria[key] !== undefined) result[key] = this.#literal(criteria[key], type);
    // Below `contains`, a single value still stands for `{ expect: value }`.
    const nested = (item: unknown, inner: Typed): unknown =>
      isRecord(item) ? this.#criteria(item, inner) : this.#literal(item as Literal, inner);
    const { fields, contains } = criteria;
    if (fields) result.fields = this.#fields(fields, type, nested);
    if (contains !== undefined) {
      const byField = entryOf(type)?.type === 'record' && isRecord(contains);
      result.contains = byField
        ? this.#fields(contains as Record<string, unknown>, type, nested)
        : nested(contains, type);
    }
    return result;
  }

  #fields<T>(fields: Record<string, T>, type: Typed, visit: (item: T, type: Typed) => T): Record<string, T> {
    const entries = Object.entries(fields).map(([path, item]) => {
      const [spelt, inner] = this.#path(path, type);
      return [spelt, visit(item, inner)];
    });
    return Object.fromEntries(entries);
  }

  /** The spelling of a path such as `detail:severity`, and the type that it leads to. */
  #path(path: string, type: Typed): [string, Typed] {
    let inner = type;
    const names = path.split(':').map((field) => {
      const record = entryOf(inner);
      inner = record?.type === 'record' ? own(record.fields, field) : undefined;
      return (record?.type === 'record' && this.speller.field?.(record.name, field)) || field;
    });
    return [names.join(':'), inner];
  }
}

function entryOf(type: Typed): Typed {
  return type?.type === 'list' ? type.of : type;
}

function mapValues<T>(record: Record<string, T>, map: (value: T, key: string) => T): Record<string, T> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, map(value, key)]));
}
