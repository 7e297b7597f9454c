import { type Criteria, fieldType, isNumberType, isRecord, type Literal, type ValueType } from '@benchchain/schema';
import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Editing } from '../../forms/bind.js';
import { Field, Select, TextInput } from '../../forms/inputs.js';
import { MapRows } from '../../forms/rows.js';
import { blankOf, ValueInput } from '../../forms/value-input.js';
import { IconButton } from '../../ui/button.js';

type Key = keyof Criteria;

const LABELS: Record<Key, string> = {
  min: 'At least',
  max: 'At most',
  above: 'Above',
  below: 'Below',
  nominal: 'Nominal',
  tolerance: 'Tolerance',
  expect: 'Equals',
  not: 'Is not',
  matches: 'Matches the pattern',
  overload: 'Out of range',
  limits_from: 'Limits from the part',
  fields: 'Fields',
  contains: 'Has an entry with',
  count: 'Number of entries',
};
const KEYS = Object.keys(LABELS) as Key[];
const TEXT: ValueType = { type: 'text' };

function keysFor(type: ValueType): Key[] {
  if (type.type === 'list') return ['contains', 'count', ...keysFor(type.of)];
  if (type.type === 'record') return ['fields', 'expect', 'not'];
  if (isNumberType(type))
    return ['min', 'max', 'above', 'below', 'nominal', 'tolerance', 'expect', 'not', 'overload', 'limits_from'];
  return type.type === 'text' ? ['expect', 'not', 'matches'] : ['expect', 'not'];
}

/** Every field at any depth, written as `a:b`. */
function fieldPaths(type: ValueType): string[] {
  return type.type === 'record'
    ? Object.entries(type.fields).flatMap(([name, field]) => [
        name,
        ...fieldPaths(field).map((path) => `${name}:${path}`),
      ])
    : [];
}

/** In a file, a single value stands for "equals". */
function asCriteria(written: unknown): Criteria {
  return isRecord(written) ? written : { expect: written as Literal };
}

/** Shows the criteria that are set, and offers the others that fit the type. */
export function CriteriaForm({ type, value, onChange }: Editing<Criteria> & { type: ValueType }): ReactNode {
  const given = KEYS.filter((key) => value[key] !== undefined && value[key] !== false);
  const offered = keysFor(type).filter((key) => !given.includes(key));
  const blanks: Criteria = {
    expect: blankOf(type),
    not: blankOf(type),
    overload: true,
    limits_from: { characteristic: '' },
    fields: {},
    contains: {},
    count: { expect: '' },
  };
  return (
    <div className="criteria">
      {given.map((key) => (
        <div key={key} className="criterion">
          <div className="grow">
            <Criterion name={key} type={type} value={value} onChange={onChange} />
          </div>
          <IconButton
            icon={X}
            label={`Remove the criterion ${LABELS[key]}`}
            onClick={() => onChange({ ...value, [key]: undefined })}
          />
        </div>
      ))}
      <div className="filters">
        <Select<Key>
          aria-label="Add a criterion"
          none="Add a criterion…"
          options={offered.map((key) => [key, LABELS[key]])}
          onChange={(key) => onChange({ ...value, [key]: blanks[key] ?? '' })}
        />
      </div>
    </div>
  );
}

function Criterion({ name, type, value, onChange }: Editing<Criteria> & { name: Key; type: ValueType }): ReactNode {
  const label = LABELS[name];
  const entry = type.type === 'list' ? type.of : type;
  const set = (next: unknown): void => onChange({ ...value, [name]: next });
  const group = (content: ReactNode): ReactNode => (
    <fieldset aria-label={label} className="stack tight">
      <span className="label">{label}</span>
      <div className="nested">{content}</div>
    </fieldset>
  );
  switch (name) {
    case 'expect':
    case 'not':
      return <ValueInput free label={label} type={type} value={value[name]} onChange={set} />;
    case 'overload':
      return <p className="check">The instrument must be out of range, as in an open circuit.</p>;
    case 'count':
      return group(<CriteriaForm type={{ type: 'integer' }} value={asCriteria(value.count)} onChange={set} />);
    case 'fields':
    case 'contains':
      if (name === 'contains' && entry.type !== 'record')
        return group(<CriteriaForm type={entry} value={asCriteria(value.contains)} onChange={set} />);
      return group(<ByField type={entry} value={isRecord(value[name]) ? value[name] : {}} onChange={set} />);
    case 'limits_from': {
      const limits = value.limits_from;
      return group(
        <div className="fields">
          <Field label="Characteristic">
            <TextInput
              required
              mono
              value={limits?.characteristic}
              onChange={(characteristic) => set({ ...limits, characteristic })}
            />
          </Field>
          <Field label="Guard band">
            <TextInput
              value={limits?.guard_band}
              onChange={(band) => set({ ...limits, guard_band: band || undefined })}
            />
          </Field>
        </div>,
      );
    }
    default:
      return (
        <Field label={label}>
          <TextInput required value={value[name]} onChange={set} />
        </Field>
      );
  }
}

function ByField({ type, value, onChange }: Editing<Record<string, unknown>> & { type: ValueType }): ReactNode {
  const paths = Object.keys(value);
  return (
    <MapRows<unknown>
      noun="field"
      keyTitle="Field"
      keys={fieldPaths(type)}
      value={value}
      onChange={onChange}
      blank={{}}
      columns={[
        {
          title: 'Criteria',
          input: (row, _, index) => (
            <CriteriaForm
              type={fieldType(type, paths[index] ?? '') ?? TEXT}
              value={asCriteria(row.value)}
              onChange={row.onChange}
            />
          ),
        },
      ]}
    />
  );
}
