import type { Access, Characteristic, Part, Point, RecordType } from '@benchchain/schema';
import type { ReactNode } from 'react';
import { AboutFields } from '../../editor/about-fields.js';
import { asText, binder, type Editing, optionalBinder } from '../../forms/bind.js';
import { Checkbox, Field, Select, TextInput } from '../../forms/inputs.js';
import { MapRows, textColumn } from '../../forms/rows.js';
import { Panel } from '../../ui/page.js';
import { FieldRows, NamedValues, useTypeNames } from './field-rows.js';

const ACCESS: [Access, string][] = [
  ['read', 'Read'],
  ['set', 'Set'],
  ['set_and_read', 'Set and read'],
  ['request', 'Request, with parameters'],
  ['events', 'Reports events'],
];

export function PointForm(editing: Editing<Point>): ReactNode {
  const { type, access, unit, values, parameters, range } = editing.value;
  const bind = binder(editing);
  const bindRange = optionalBinder<NonNullable<Point['range']>>(bind('range'));
  const numeric = type === 'number' || type === 'integer';
  return (
    <>
      <AboutFields mono {...editing} />
      <Panel title="Value">
        <div className="fields">
          <Field label="Access">
            <Select options={ACCESS} {...bind('access')} />
          </Field>
          <Field label="Type">
            <Select options={useTypeNames()} {...bind('type')} />
          </Field>
          {(numeric || unit) && (
            <Field label="Unit">
              <TextInput placeholder="V, mA, °C" {...bind('unit')} />
            </Field>
          )}
          {(numeric || range) &&
            (['min', 'max'] as const).map((end) => (
              <Field key={end} label={end === 'min' ? 'Lowest it can give' : 'Highest it can give'}>
                <TextInput {...asText(bindRange(end))} />
              </Field>
            ))}
        </div>
        <div>
          <Checkbox label="A list of such values" {...bind('list')} />
          <Checkbox label="Sensitive: hide its values in reports" {...bind('sensitive')} />
        </div>
      </Panel>
      {(type === 'integer' || values) && <NamedValues of="this point" {...bind('values')} />}
      {(access === 'request' || parameters) && <FieldRows noun="parameter" {...bind('parameters')} />}
    </>
  );
}

export function RecordTypeForm(editing: Editing<RecordType>): ReactNode {
  return (
    <>
      <AboutFields mono {...editing} />
      <FieldRows
        noun="field"
        value={editing.value.fields}
        onChange={(fields) => editing.onChange({ ...editing.value, fields })}
      />
    </>
  );
}

export function PartForm(editing: Editing<Part>): ReactNode {
  return (
    <>
      <AboutFields {...editing}>
        <Field label="Datasheet">
          <TextInput {...binder(editing)('datasheet')} />
        </Field>
      </AboutFields>
      <Panel
        title="Characteristics"
        hint="A step can take its limits from these. A typical value never becomes a limit."
        flush
      >
        <MapRows<Characteristic>
          noun="characteristic"
          value={editing.value.characteristics}
          onChange={(characteristics) => editing.onChange({ ...editing.value, characteristics })}
          blank={{}}
          columns={[
            textColumn('Min', 'min', '9%'),
            textColumn('Typical', 'typical', '9%'),
            textColumn('Max', 'max', '9%'),
            textColumn('Unit', 'unit', '7%'),
            textColumn('Conditions', 'conditions'),
            textColumn('Description', 'description'),
            textColumn('Page', 'page', '7%'),
          ]}
        />
      </Panel>
    </>
  );
}
