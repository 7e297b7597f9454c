import { ROLES, type Role } from '@benchchain/schema';
import { KeyRound, Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Fields } from '../api/operations.js';
import { act, useRead } from '../api/reads.js';
import { Checkbox, Field, Select, TextInput } from '../forms/inputs.js';
import { Badge } from '../ui/badge.js';
import { Button } from '../ui/button.js';
import { AskButton } from '../ui/dialog.js';
import { When } from '../ui/format.js';
import { Loaded } from '../ui/loaded.js';
import { Empty } from '../ui/notice.js';
import { Page, Panel } from '../ui/page.js';
import { Table } from '../ui/table.js';
import { Copyable } from '../ui/text.js';
import { ClientSetup } from './assistant/connection.js';

const MAY: Record<Role, string> = {
  viewer: 'Viewer: reads',
  tester: 'Tester: reads and runs',
  author: 'Author: reads, runs and writes',
};

export function TokensPage(): ReactNode {
  const [issued, setIssued] = useState<Fields<'create_token'>>();
  const create = (
    <AskButton
      label="New token"
      icon={Plus}
      variant="primary"
      title="New token"
      submit="Create"
      onSubmit={async (text) =>
        setIssued(
          await act('create_token', {
            name: text('name'),
            role: text('role') as Role,
            days: Number(text('days')),
            pipeline: Boolean(text('pipeline')),
          }),
        )
      }
    >
      <Field label="Name" hint="What it does is recorded under this name.">
        <TextInput name="name" required />
      </Field>
      <div className="fields">
        <Field label="Role">
          <Select name="role" options={ROLES.map((role) => [role, MAY[role]] as const)} />
        </Field>
        <Field label="Days until it expires">
          <TextInput name="days" type="number" min={1} defaultValue={90} required />
        </Field>
      </div>
      <Checkbox name="pipeline" label="For a pipeline, which may start real runs" />
    </AskButton>
  );
  return (
    <Page
      title="Tokens"
      about="A token lets an assistant or a pipeline reach this workspace over HTTP."
      actions={create}
    >
      {issued && (
        <Panel
          title={`The token ${issued.name}`}
          hint="Copy it now: it is not shown again."
          actions={<Button onClick={() => setIssued(undefined)}>Done</Button>}
        >
          <Copyable text={issued.token} />
          {!issued.pipeline && <ClientSetup token={issued.token} />}
        </Panel>
      )}
      <Loaded read={useRead('list_tokens', {})}>
        {({ tokens }) => (
          <div className="panel">
            <Table
              label="Tokens"
              rows={tokens}
              empty={
                <Empty icon={KeyRound} title="No tokens">
                  An assistant on this computer needs none.
                </Empty>
              }
              columns={[
                { title: 'Name', cell: ({ name }) => <strong>{name}</strong> },
                { title: 'For', cell: ({ pipeline }) => (pipeline ? 'A pipeline' : 'An assistant') },
                { title: 'Role', cell: ({ role }) => role },
                { title: 'Issued by', cell: ({ issued_by }) => issued_by },
                { title: 'Expires', cell: ({ expires_at }) => <When at={expires_at} /> },
                {
                  title: 'Status',
                  cell: ({ status }) => (
                    <Badge tone={status === 'active' ? 'info' : 'warn'}>
                      {status === 'copied' ? 'issued for another folder' : status}
                    </Badge>
                  ),
                },
                {
                  title: 'Revoke',
                  head: null,
                  end: true,
                  cell: ({ name }) => (
                    <AskButton
                      label="Revoke"
                      danger
                      title={`Revoke ${name}?`}
                      onSubmit={() => act('revoke_token', { name })}
                    >
                      <p>Its next call is refused. This cannot be undone.</p>
                    </AskButton>
                  ),
                },
              ]}
            />
          </div>
        )}
      </Loaded>
    </Page>
  );
}
