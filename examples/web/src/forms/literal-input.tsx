import { isRecord, type Literal } from '@benchchain/schema';
import type { ReactNode } from 'react';
import type { Editing } from './bind.js';
import { Select, TextInput } from './inputs.js';
import { type InputColumn, MapRows, Rows } from './rows.js';

const BLANKS: Record<string, Literal> = { text: '', list: [''], group: { '': '' } };

export const LITERAL_COLUMN: InputColumn<Literal> = {
  title: 'Value',
  input: (row, label) => <LiteralInput {...row} label={label} />,
};

/** A value whose type is not known here: text, a list, or a group of named values. */
export function LiteralInput({ label, value, onChange }: Editing<Literal> & { label: string }): ReactNode {
  if (Array.isArray(value))
    return (
      <div className="panel">
        <Rows<Literal>
          noun="entry"
          value={value}
          onChange={onChange}
          blank={value.at(-1) ?? ''}
          columns={[LITERAL_COLUMN]}
        />
      </div>
    );
  if (isRecord(value))
    return (
      <div className="panel">
        <MapRows<Literal>
          noun="key"
          keyTitle="Key"
          value={value}
          onChange={onChange}
          blank=""
          columns={[LITERAL_COLUMN]}
        />
      </div>
    );
  return (
    <div className="row">
      <TextInput mono aria-label={label} value={value} onChange={onChange} />
      {value === '' && (
        <Select
          aria-label={`Shape of ${label}`}
          style={{ width: 80 }}
          options={Object.keys(BLANKS)}
          value="text"
          onChange={(shape: string) => onChange(BLANKS[shape] ?? '')}
        />
      )}
    </div>
  );
}
