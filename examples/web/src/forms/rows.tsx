import { sameData } from '@benchchain/schema';
import { Plus, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Button, IconButton } from '../ui/button.js';
import { type Column, Table } from '../ui/table.js';
import type { Editing } from './bind.js';
import { Select, TextInput } from './inputs.js';

export interface InputColumn<Row> extends Omit<Column<Row>, 'cell'> {
  /** `label` names the input for a screen reader. */
  input(row: Editing<Row>, label: string, index: number): ReactNode;
}

interface RowsProps<Row> {
  /** What one row is, such as "button". */
  noun: string;
  value: readonly Row[] | undefined;
  onChange(rows: Row[]): void;
  blank: Row;
  columns: readonly InputColumn<Row>[];
  actions?: ReactNode;
}

/** A list as a table of inputs. */
export function Rows<Row>({ noun, value = [], onChange, blank, columns, actions }: RowsProps<Row>): ReactNode {
  const cells = columns.map(
    ({ input, ...column }): Column<Row> => ({
      ...column,
      cell: (row, index) =>
        input(
          { value: row, onChange: (next) => onChange(value.with(index, next)) },
          `${column.title} of ${noun} ${index + 1}`,
          index,
        ),
    }),
  );
  const remove: Column<Row> = {
    title: 'Remove',
    head: null,
    width: 50,
    cell: (_, index) => (
      <IconButton icon={X} label={`Remove ${noun} ${index + 1}`} onClick={() => onChange(value.toSpliced(index, 1))} />
    ),
  };
  return (
    <div>
      <Table label={`Each ${noun}`} rows={value} columns={[...cells, remove]} empty={null} />
      <div className="table-foot row">
        <Button variant="quiet" icon={Plus} onClick={() => onChange([...value, blank])}>
          Add {noun}
        </Button>
        {actions}
      </div>
    </div>
  );
}

interface MapProps<Item> extends Omit<RowsProps<Item>, 'value' | 'onChange' | 'actions'> {
  value: Readonly<Record<string, Item>> | undefined;
  onChange(map: Record<string, Item>): void;
  keyTitle?: string;
  keyWidth?: string;
  /** The keys to choose from, where they are known. */
  keys?: readonly string[];
  /** Likely keys, where any may be typed. */
  suggestions?: readonly string[];
}

/** A mapping as a table whose first column is the key. A key that is there twice keeps the form from being sent. */
export function MapRows<Item>({
  value = {},
  onChange,
  blank,
  columns,
  noun,
  keyTitle = 'Name',
  keyWidth = '22%',
  keys,
  suggestions,
}: MapProps<Item>): ReactNode {
  const [typed, setTyped] = useState<[string, Item][]>([]);
  const pairs = sameData(Object.fromEntries(typed), value) ? typed : Object.entries(value);
  const key: InputColumn<[string, Item]> = {
    title: keyTitle,
    width: keyWidth,
    input({ value: [name, item], onChange: set }, label, index) {
      const twice = pairs.findIndex(([other]) => other === name) !== index;
      const props = {
        required: true,
        'aria-label': label,
        'aria-invalid': twice,
        ref: (input: HTMLInputElement | HTMLSelectElement | null) =>
          input?.setCustomValidity(twice ? 'This is there twice.' : ''),
        value: name,
        onChange: (next: string) => set([next, item]),
      };
      return keys ? (
        <Select {...props} options={keys} none="Choose…" />
      ) : (
        <TextInput {...props} mono suggestions={suggestions} />
      );
    },
  };
  const rest = columns.map(
    ({ input, ...column }): InputColumn<[string, Item]> => ({
      ...column,
      input: ({ value: [name, item], onChange: set }, label, index) =>
        input({ value: item, onChange: (next) => set([name, next]) }, label, index),
    }),
  );
  const change = (next: [string, Item][]): void => {
    setTyped(next);
    onChange(Object.fromEntries(next));
  };
  return (
    <Rows<[string, Item]> noun={noun} value={pairs} onChange={change} blank={['', blank]} columns={[key, ...rest]} />
  );
}

type TextKey<Row> = { [K in keyof Row]-?: string extends Row[K] ? K : never }[keyof Row];

/** A column that edits one key of a row as text. */
export function textColumn<Row>(title: string, key: TextKey<Row>, width?: number | string): InputColumn<Row> {
  return {
    title,
    width,
    input: ({ value, onChange }, label) => (
      <TextInput
        aria-label={label}
        value={value[key] as string | undefined}
        onChange={(text) => onChange({ ...value, [key]: text || undefined })}
      />
    ),
  };
}
