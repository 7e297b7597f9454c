import { columnsIn } from '@benchchain/chain';
import { CASE_PHASES, lineText, own, plural, type TestCase, type VariantsRow } from '@benchchain/schema';
import { X } from 'lucide-react';
import type { ClipboardEvent, ReactNode } from 'react';
import { binder, type Editing } from '../../forms/bind.js';
import { TextInput } from '../../forms/inputs.js';
import { type InputColumn, Rows } from '../../forms/rows.js';
import { IconButton } from '../../ui/button.js';
import { Panel } from '../../ui/page.js';

/** The columns follow the lines: writing `<load>` in one adds the column. */
export function Variants(editing: Editing<TestCase>): ReactNode {
  const { value: rows = [], onChange } = binder(editing)('variants');
  const used = new Set(
    CASE_PHASES.flatMap((phase) => editing.value[phase] ?? []).flatMap((line) => columnsIn(lineText(line))),
  );
  const names = [...new Set([...rows.flatMap(Object.keys), ...used])];
  const blank = Object.fromEntries(names.map((name) => [name, '']));
  const drop = (name: string): void => onChange(names.length > 1 ? rows.map(({ [name]: _, ...rest }) => rest) : []);

  // A spreadsheet copies its cells divided by tabs and line ends.
  const paste = (event: ClipboardEvent, top: number, left: number): void => {
    const cells = event.clipboardData
      .getData('text')
      .replace(/[\r\n]+$/, '')
      .split(/\r?\n/)
      .map((line) => line.split('\t'));
    if (cells.flat().length < 2) return;
    event.preventDefault();
    const filled = cells.map((line, index) => ({
      ...(rows[top + index] ?? blank),
      ...Object.fromEntries(line.map((cell, column) => [names[left + column] ?? `column ${left + column + 1}`, cell])),
    }));
    onChange([...rows.slice(0, top), ...filled, ...rows.slice(top + filled.length)]);
  };
  const columns = names.map(
    (name, column): InputColumn<VariantsRow> => ({
      title: name,
      head: (
        <span className="row">
          <code>{`<${name}>`}</code>
          {!used.has(name) && (
            <IconButton icon={X} label={`Remove the unused column ${name}`} onClick={() => drop(name)} />
          )}
        </span>
      ),
      input: ({ value: row, onChange: set }, label, index) => (
        <TextInput
          aria-label={label}
          value={own(row, name)}
          onChange={(cell) => set({ ...row, [name]: cell })}
          onPaste={(event) => paste(event, index, column)}
        />
      ),
    }),
  );
  const hint =
    names.length === 0
      ? 'Write <name> in a line in place of a value, and it becomes a column here.'
      : `${plural(rows.length, 'row')}, each a run of its own. Cells can be pasted from a spreadsheet.`;
  return (
    <Panel title="Variants" hint={hint} flush>
      {names.length > 0 && (
        <Rows<VariantsRow>
          noun="row"
          value={rows}
          onChange={onChange}
          blank={blank}
          columns={[
            { title: 'Row', width: 56, input: (_, __, index) => <span className="muted">{index + 1}</span> },
            ...columns,
          ]}
        />
      )}
    </Panel>
  );
}
