import { type Field, SCALAR_TYPES } from '@benchchain/schema';
import type { ReactNode } from 'react';
import { ALL } from '../../api/client.js';
import { useRead } from '../../api/reads.js';
import { asText, binder } from '../../forms/bind.js';
import { Checkbox, Select, TextInput } from '../../forms/inputs.js';
import { MapRows, textColumn } from '../../forms/rows.js';
import { Folded } from '../../ui/page.js';

export function useTypeNames(): string[] {
  const types = useRead('list_record_types', ALL).data?.record_types ?? [];
  return [...SCALAR_TYPES, ...types.map(({ name }) => name)];
}

export function NamedValues({
  of,
  value,
  onChange,
}: {
  of: string;
  value: Field['values'];
  onChange(values: Field['values']): void;
}): ReactNode {
  const names = Object.keys(value ?? {});
  return (
    <Folded title={`Named values of ${of}`} hint={names.join(', ') || 'None'} open={names.length > 0} flush>
      <MapRows<number>
        noun="named value"
        value={value}
        onChange={onChange}
        blank={names.length}
        columns={[
          {
            title: 'Integer',
            input: ({ value: number, onChange: set }, label) => (
              <TextInput
                required
                aria-label={label}
                {...asText({ value: number, onChange: (next) => set(next ?? 0) })}
              />
            ),
          },
        ]}
      />
    </Folded>
  );
}

interface FieldRowsProps {
  noun: string;
  value: Record<string, Field> | undefined;
  onChange(fields: Record<string, Field>): void;
}

/** The fields of a record type, or the parameters of a request. */
export function FieldRows({ noun, value = {}, onChange }: FieldRowsProps): ReactNode {
  const types = useTypeNames();
  const integers = Object.entries(value).filter(([name, { type, values }]) => name && (type === 'integer' || values));
  return (
    <>
      <div className="panel">
        <MapRows<Field>
          noun={noun}
          keyTitle={noun === 'field' ? 'Field' : 'Parameter'}
          value={value}
          onChange={onChange}
          blank={{ type: 'number' }}
          columns={[
            {
              title: 'Type',
              width: '20%',
              input: (row, label) => <Select aria-label={label} options={types} {...binder(row)('type')} />,
            },
            textColumn('Unit', 'unit', 100),
            {
              title: 'List',
              width: 50,
              input: (row, label) => (
                <Checkbox label={<span className="unseen">{label}</span>} {...binder(row)('list')} />
              ),
            },
            textColumn('Description', 'description'),
          ]}
        />
      </div>
      {integers.map(([name, field], index) => (
        <NamedValues
          key={index}
          of={name}
          {...binder({ value: field, onChange: (next) => onChange({ ...value, [name]: next }) })('values')}
        />
      ))}
    </>
  );
}
