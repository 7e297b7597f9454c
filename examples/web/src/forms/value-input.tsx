import {
  describeType,
  isNumberType,
  isRecord,
  type Literal,
  own,
  unitOfType,
  type ValueType,
} from '@benchchain/schema';
import type { ReactNode } from 'react';
import { Field, Select, TextInput } from './inputs.js';
import { Rows } from './rows.js';

interface ValueInputProps {
  label: string;
  type: ValueType;
  value: Literal | undefined;
  onChange(value: Literal): void;
  /** Any text may be typed, such as a `{parameter}`, and named values are only suggested. */
  free?: boolean;
  /** A table's heading shows the label. */
  bare?: boolean;
  options?: readonly string[];
  hint?: string;
}

export function blankOf(type: ValueType): Literal {
  if (type.type === 'record')
    return Object.fromEntries(Object.entries(type.fields).map(([name, field]) => [name, blankOf(field)]));
  return type.type === 'list' ? [] : '';
}

/** One input for each field, at any depth. Values stay as typed: the operation gives them their type. */
export function ValueInput(props: ValueInputProps): ReactNode {
  const { label, type, value, onChange, free, bare } = props;
  // A parameter may stand for a whole record.
  if ((type.type !== 'record' && type.type !== 'list') || (typeof value === 'string' && value))
    return <ScalarInput {...props} />;
  const record = isRecord(value) ? value : {};
  return (
    <fieldset aria-label={label} className="stack tight" style={{ gridColumn: '1 / -1' }}>
      {!bare && <span className="label">{label}</span>}
      {type.type === 'list' ? (
        <div className="panel">
          <Rows<Literal>
            noun="entry"
            value={Array.isArray(value) ? value : []}
            onChange={onChange}
            blank={blankOf(type.of)}
            columns={[
              {
                title: 'Value',
                input: (entry, name) => <ValueInput {...entry} label={name} type={type.of} free={free} bare />,
              },
            ]}
          />
        </div>
      ) : (
        <div className={bare ? 'fields' : 'fields nested'}>
          {Object.entries(type.fields).map(([name, field]) => (
            <ValueInput
              key={name}
              label={name}
              type={field}
              free={free}
              value={own(record, name)}
              onChange={(next) => onChange({ ...record, [name]: next })}
            />
          ))}
        </div>
      )}
    </fieldset>
  );
}

function ScalarInput({ label, type, value, onChange, free, bare, options, hint }: ValueInputProps): ReactNode {
  const names =
    options ??
    (type.type === 'boolean'
      ? ['true', 'false']
      : isNumberType(type) && type.values
        ? Object.keys(type.values)
        : undefined);
  const unit = unitOfType(type);
  const shared = { value: typeof value === 'string' ? value : '', onChange, 'aria-label': bare ? label : undefined };
  const input =
    names && !free ? (
      <Select {...shared} options={names} none="Choose…" />
    ) : (
      <TextInput {...shared} suggestions={names} placeholder={describeType(type)} />
    );
  return bare ? (
    input
  ) : (
    <Field label={unit ? `${label} (${unit})` : label} hint={hint}>
      {input}
    </Field>
  );
}
