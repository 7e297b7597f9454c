import type { Literal, ValueType } from '@benchchain/schema';
import type { ReactNode } from 'react';
import type { Editing } from '../forms/bind.js';
import { TextInput } from '../forms/inputs.js';
import { type InputColumn, Rows } from '../forms/rows.js';
import { blankOf, ValueInput } from '../forms/value-input.js';

type Fields = Record<string, Literal>;

function inside({ value, onChange }: Editing<Literal>, key: string): Editing<Literal> {
  const record = value as Fields;
  return { value: record[key] ?? '', onChange: (next) => onChange({ ...record, [key]: next }) };
}

/** A column for each field, however deep in the record it lies. */
function columnsOf(type: ValueType, path: readonly string[], point: string): InputColumn<Literal>[] {
  if (type.type === 'record')
    return Object.entries(type.fields).flatMap(([name, field]) => columnsOf(field, [...path, name], point));
  return [
    {
      title: path.slice(1).join(':') || point,
      input: (row, label) => <ValueInput bare label={label} type={type} {...path.reduce(inside, row)} />,
    },
  ];
}

/** What a point reported while a step listened: a row for each time. */
export function Occurrences({
  of,
  point,
  value,
  onChange,
}: { of: ValueType; point: string } & Editing<Literal | undefined>): ReactNode {
  const time: InputColumn<Literal> = {
    title: 'Time (ms)',
    width: 130,
    input: (row, label) => <TextInput autoFocus aria-label={label} {...(inside(row, 'at_ms') as Editing<string>)} />,
  };
  return (
    <div className="panel">
      <Rows<Literal>
        noun="occurrence"
        value={value as Literal[]}
        onChange={onChange}
        blank={{ at_ms: '', value: blankOf(of) }}
        columns={[time, ...columnsOf(of, ['value'], point)]}
      />
    </div>
  );
}
