import type { SourceContents } from '@benchchain/schema';
import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { ALL } from '../../api/client.js';
import type { Fields } from '../../api/operations.js';
import { act, useRead } from '../../api/reads.js';
import { Field, TextArea, TextInput } from '../../forms/inputs.js';
import { Badge } from '../../ui/badge.js';
import { AskButton } from '../../ui/dialog.js';
import { capitalised } from '../../ui/format.js';
import { Loaded } from '../../ui/loaded.js';
import { Empty } from '../../ui/notice.js';
import { Panel } from '../../ui/page.js';
import { Table } from '../../ui/table.js';
import { ActionButton } from '../../ui/toasts.js';

type Source = Fields<'read_sources'>['sources'][number];

const SOURCES_ONLY = { ids: [], ...ALL };

export function useSourceNames(holds: SourceContents): string[] {
  return (useRead('read_sources', SOURCES_ONLY).data?.sources ?? [])
    .filter((source) => source.holds === holds)
    .map(({ name }) => name);
}

export function Sources({ holds }: { holds: SourceContents }): ReactNode {
  const add = (
    <AskButton
      label="Name a source"
      icon={Plus}
      title="Name a source"
      submit="Add"
      onSubmit={(text) => act('propose_source', { holds, name: text('name'), location: text('location') })}
    >
      <Field label="Name">
        <TextInput name="name" required />
      </Field>
      <Field label="Where it is" hint="A file or an address for an assistant to read. Benchchain does not open it.">
        <TextInput name="location" required />
      </Field>
    </AskButton>
  );
  return (
    <Panel title="Sources" hint={`Where ${holds} come from`} actions={add} flush>
      <Loaded read={useRead('read_sources', SOURCES_ONLY)}>
        {({ sources }) => (
          <Table
            label="Sources"
            rows={sources.filter((source) => source.holds === holds)}
            empty={<Empty title="No sources yet">Import a file, or name a place for an assistant to read.</Empty>}
            columns={[
              {
                title: 'Name',
                cell: ({ name, proposed }) => (
                  <>
                    <strong>{name}</strong> {proposed && <Badge tone="agent">proposed</Badge>}
                  </>
                ),
              },
              { title: 'Where', cell: ({ location }) => <code>{location}</code> },
              { title: capitalised(holds), end: true, cell: ({ count }) => count },
              { title: 'Actions', head: null, end: true, cell: (source) => <SourceActions {...source} /> },
            ]}
          />
        )}
      </Loaded>
    </Panel>
  );
}

function SourceActions({ name, proposed }: Source): ReactNode {
  return (
    <div className="row">
      {proposed && <ActionButton act={() => act('confirm_source', { name })}>Confirm</ActionButton>}
      <AskButton
        label="Withdraw"
        danger
        title={`Withdraw ${name}?`}
        onSubmit={(text) => act('withdraw_source', { name, reason: text('reason') || undefined })}
      >
        <p>Its requirements go with it. Imported test cases and earlier agent runs stay.</p>
        <Field label="Reason">
          <TextArea name="reason" />
        </Field>
      </AskButton>
    </div>
  );
}
