import {
  didYouMean,
  type Field,
  LIMITS,
  type Path,
  type Point,
  type Problem,
  quote,
  type RecordType,
  SCALAR_TYPES,
  unitOfType,
  type ValueType,
} from '@benchchain/schema';
import type { ResolvedPoint } from '../action.js';
import type { Model } from '../model.js';

type RecordValueType = Extract<ValueType, { type: 'record' }>;

/** Types that use each other several times over multiply, so their written-out size is capped. */
const MOST_FIELDS = 10_000;

/** Writes record types out, and notes what is wrong with them. */
class TypeReader {
  readonly problems: Problem[] = [];
  readonly #open: string[] = [];
  #fields = 0;

  constructor(private readonly model: Model) {}

  record(name: string, fields: Record<string, Field>, pathOf: (field: string) => Path): RecordValueType {
    this.#open.push(name);
    const entries = Object.entries(fields).map(([key, field]) => [key, this.field(field, pathOf(key))]);
    this.#open.pop();
    return { type: 'record', name, fields: Object.fromEntries(entries) };
  }

  field(field: Field, path: Path): ValueType {
    const type = this.#single(field, path);
    const numeric = type.type === 'number' || type.type === 'integer';
    if (field.unit !== undefined && !numeric) {
      this.#report('wrong-type', [...path, 'unit'], `A ${field.type} value has no unit.`, 'Remove the unit.');
    }
    if (field.values && type.type !== 'integer') {
      this.#report('wrong-type', [...path, 'values'], 'Only integers have named values.', 'Write type: integer.');
    }
    return field.list ? { type: 'list', of: type } : type;
  }

  #single({ type, unit, values }: Field, path: Path): ValueType {
    if (type === 'number' || type === 'integer') return { type, ...(unit && { unit }), ...(values && { values }) };
    if (type === 'boolean' || type === 'text') return { type };
    const record = this.model.get('type', type);
    const at = [...path, 'type'];
    if (!record) {
      const known = [...SCALAR_TYPES, ...this.model.all('type').map(({ name }) => name)];
      const fix = didYouMean(type, known, `Write ${SCALAR_TYPES.join(', ')} or the name of a record type.`);
      this.#report('unknown-type', at, `There is no type ${quote(type)}.`, fix);
    } else if (this.#open.includes(type)) {
      this.#report('circular-type', at, `${type} contains itself.`, 'Take out the field that leads back to it.');
    } else {
      this.#fields += Object.keys(record.fields).length;
      if (this.#open.length < LIMITS.nesting / 2 && this.#fields <= MOST_FIELDS) {
        return this.record(type, record.fields, () => path);
      }
      this.#report('type-too-large', at, `${type} is nested too deeply or has too many fields.`, 'Split it up.');
    }
    return { type: 'text' };
  }

  #report(rule: string, path: Path, message: string, fix: string): void {
    if (!this.problems.some((problem) => problem.message === message)) this.problems.push({ rule, path, message, fix });
  }
}

export function resolveRecordType(model: Model, type: RecordType): { type: RecordValueType; problems: Problem[] } {
  const reader = new TypeReader(model);
  const resolved = reader.record(type.name, type.fields, (field) => ['fields', field]);
  if ((SCALAR_TYPES as readonly string[]).includes(type.name)) {
    const message = `${type.name} is a built-in type.`;
    reader.problems.push({ rule: 'duplicate-name', path: ['name'], message, fix: 'Choose another name.' });
  }
  return { type: resolved, problems: reader.problems };
}

export function resolvePoint(model: Model, point: Point): { point: ResolvedPoint; problems: Problem[] } {
  const reader = new TypeReader(model);
  const type = reader.field(point, []);
  const parameters = reader.record(`The request ${point.name}`, point.parameters ?? {}, (key) => ['parameters', key]);
  if (point.parameters && point.access !== 'request') {
    const fix = 'Write access: request, or remove the parameters.';
    reader.problems.push({
      rule: 'wrong-access',
      path: ['parameters'],
      message: 'Only a request has parameters.',
      fix,
    });
  }
  const { name, access, description, range, sensitive } = point;
  if ((range?.min ?? -Infinity) > (range?.max ?? Infinity)) {
    const message = `The range of ${name} has its min above its max.`;
    reader.problems.push({ rule: 'impossible-limits', path: ['range'], message, fix: 'Swap them.' });
  }
  return {
    point: { name, access, type, unit: unitOfType(type), description, parameters, range, sensitive },
    problems: reader.problems,
  };
}
