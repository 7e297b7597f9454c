import type { Field as TypedField } from '@benchchain/schema';
import { Braces, Cpu, Gauge, Pencil } from 'lucide-react';
import type { ReactNode } from 'react';
import { ALL, call } from '../../api/client.js';
import { act, useRead } from '../../api/reads.js';
import { DeleteButton } from '../../editor/actions.js';
import { Collection } from '../../editor/collection.js';
import { DefinitionPage } from '../../editor/definition-page.js';
import { Field, Select, TextInput } from '../../forms/inputs.js';
import { AskButton } from '../../ui/dialog.js';
import { words } from '../../ui/format.js';
import { PATHS } from '../../ui/links.js';
import { useLocation } from '../../ui/location.js';
import type { Column } from '../../ui/table.js';
import { PartForm, PointForm, RecordTypeForm } from './forms.js';

const DESCRIPTION: Column<{ description?: string }> = {
  title: 'Description',
  cell: ({ description }) => <span className="muted">{description}</span>,
};

type Renames = [label: string, rename: (to: string) => Promise<unknown>][];

function valueNames({ values = {} }: TypedField): string[] {
  return Object.keys(values);
}

/** Renames a part of a definition together with every step and test case that names it. */
function RenameInside({ what, renames }: { what: string; renames: Renames }): ReactNode {
  return (
    renames.length > 0 && (
      <AskButton
        label={`Rename a ${what}`}
        icon={Pencil}
        title={`Rename a ${what}`}
        submit="Rename"
        onSubmit={async (text) => new Map(renames).get(text('old'))?.(text('new'))}
      >
        <div className="fields">
          <Field label="Which">
            <Select name="old" options={renames.map(([label]) => label)} />
          </Field>
          <Field label="New name">
            <TextInput name="new" required mono />
          </Field>
        </div>
        <p className="muted">Every step, test case, block file and bench that names it follows.</p>
      </AskButton>
    )
  );
}

export function PointsPage(): ReactNode {
  return (
    <Collection
      kind="point"
      title="Data points"
      icon={Gauge}
      about="What a test sets or observes, named for what it is and not for the equipment behind it."
      read={useRead('list_data_points', ALL)}
      items={(list) => list.data_points}
      columns={[
        { title: 'Access', cell: ({ access }) => words(access) },
        {
          title: 'Type',
          cell: ({ type, list, unit }) => `${list ? 'list of ' : ''}${type}${unit ? ` in ${unit}` : ''}`,
        },
        DESCRIPTION,
      ]}
    >
      <DefinitionPage
        kind="point"
        name={useLocation().params.name}
        form={PointForm}
        blank={{ name: '', access: 'read', type: 'number' }}
        actions={(name, point) => (
          <>
            <RenameInside
              what="value"
              renames={valueNames(point).map((value) => [
                value,
                (new_value) => act('rename_data_point_value', { name, value, new_value }),
              ])}
            />
            <DeleteButton name={name} remove={() => call('delete_data_point', { name })} backTo={PATHS.point} />
          </>
        )}
      />
    </Collection>
  );
}

export function RecordTypesPage(): ReactNode {
  return (
    <Collection
      kind="type"
      title="Record types"
      icon={Braces}
      about="The fields of a message or a bundle that a data point carries."
      read={useRead('list_record_types', ALL)}
      items={(list) => list.record_types}
      columns={[{ title: 'Fields', cell: ({ fields }) => <code>{Object.keys(fields).join(', ')}</code> }, DESCRIPTION]}
    >
      <DefinitionPage
        kind="type"
        name={useLocation().params.name}
        form={RecordTypeForm}
        blank={{ name: '', fields: {} }}
        actions={(name, { fields }) => (
          <>
            <RenameInside
              what="field or value"
              renames={Object.entries(fields).flatMap(
                ([field, type]): Renames => [
                  [field, (new_field) => act('rename_record_type_field', { name, field, new_field })],
                  ...valueNames(type).map((value): Renames[number] => [
                    `${field} = ${value}`,
                    (new_value) => act('rename_record_type_value', { name, field, value, new_value }),
                  ]),
                ],
              )}
            />
            <DeleteButton name={name} remove={() => call('delete_record_type', { name })} backTo={PATHS.type} />
          </>
        )}
      />
    </Collection>
  );
}

export function PartsPage(): ReactNode {
  return (
    <Collection
      kind="part"
      title="Parts"
      icon={Cpu}
      about="A datasheet's figures by part number, from which checks can take their limits."
      read={useRead('list_parts', ALL)}
      items={(list) => list.parts}
      columns={[{ title: 'Characteristics', cell: ({ characteristics }) => characteristics }, DESCRIPTION]}
    >
      <DefinitionPage
        kind="part"
        name={useLocation().params.name}
        form={PartForm}
        blank={{ name: '', characteristics: {} }}
        actions={(name) => (
          <DeleteButton
            name={name}
            remove={() => call('delete_definition', { kind: 'part', name })}
            backTo={PATHS.part}
          />
        )}
      />
    </Collection>
  );
}
