import type { UseQueryResult } from '@tanstack/react-query';
import { Plug, Unplug } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Fields } from '../../api/operations.js';
import { act, useRead } from '../../api/reads.js';
import { Select } from '../../forms/inputs.js';
import { Badge } from '../../ui/badge.js';
import { When } from '../../ui/format.js';
import { Loaded } from '../../ui/loaded.js';
import { Link } from '../../ui/location.js';
import { Notice } from '../../ui/notice.js';
import { Folded, Panel } from '../../ui/page.js';
import { Table } from '../../ui/table.js';
import { Copyable } from '../../ui/text.js';
import { ActionButton } from '../../ui/toasts.js';

/** An assistant whose process was killed writes nothing, so this is also asked for now and then. */
export function useAssistants(): UseQueryResult<Fields<'list_assistants'>> {
  return useRead('list_assistants', {}, { refetchInterval: 5000 });
}

export function ConnectionSwitch(): ReactNode {
  const status = useAssistants().data;
  if (!status) return null;
  return status.connected ? (
    <ActionButton icon={Unplug} act={() => act('disconnect_assistants', {})}>
      Disconnect
    </ActionButton>
  ) : (
    <ActionButton icon={Plug} variant="primary" act={() => act('connect_assistants', {})}>
      Connect
    </ActionButton>
  );
}

export function Connection(): ReactNode {
  return (
    <Loaded read={useAssistants()}>
      {({ assistants, disconnected }) => (
        <>
          {disconnected && (
            <Notice tone="warn">
              <p>
                {disconnected.by} disconnected assistants (<When at={disconnected.at} />
                ). Every call is refused until someone presses Connect.
              </p>
            </Notice>
          )}
          {assistants.length > 0 && (
            <Panel title="Here now" flush>
              <Table
                label="Assistants"
                rows={assistants}
                columns={[
                  { title: 'Assistant', cell: ({ name }) => <strong>{name}</strong> },
                  { title: 'Role', cell: ({ role }) => role },
                  { title: 'Since', cell: ({ since }) => <When at={since} /> },
                  {
                    title: 'Doing',
                    width: '30%',
                    cell: ({ working }) =>
                      working ? <Badge tone="agent">{working}</Badge> : <span className="muted">Idle</span>,
                  },
                ]}
              />
            </Panel>
          )}
          <Folded
            title="How to connect an assistant"
            hint={assistants.length === 0 && 'None is connected.'}
            open={assistants.length === 0}
          >
            <ClientSetup />
          </Folded>
        </>
      )}
    </Loaded>
  );
}

export function ClientSetup({ token }: { token?: string }): ReactNode {
  const [chosen, setChosen] = useState<string>();
  const [transport, setTransport] = useState(token ? 'http' : 'stdio');
  const setups = useRead('client_setups', transport === 'http' ? { url: `${location.origin}/api/mcp`, token } : {}, {
    keep: true,
  });
  return (
    <Loaded read={setups}>
      {({ clients }) => {
        const setup = clients.find(({ client }) => client === chosen) ?? clients[0];
        return (
          setup && (
            <div className="stack tight">
              <div className="filters">
                <Select
                  aria-label="Client"
                  value={setup.client}
                  onChange={setChosen}
                  options={clients.map(({ client, title }) => [client, title] as const)}
                />
                {!token && (
                  <Select
                    aria-label="Transport"
                    value={transport}
                    onChange={setTransport}
                    options={[
                      ['stdio', 'On this computer'],
                      ['http', 'Over HTTP, with a token'],
                    ]}
                  />
                )}
                {!token && transport === 'http' && <Link to="/tokens">Create a token</Link>}
              </div>
              <p className="muted">Run this in the workspace's folder:</p>
              <Copyable text={setup.command} />
              <details>
                <summary className="muted">
                  Or put the entry in <code>{setup.file}</code> yourself
                </summary>
                <Copyable text={setup.snippet} />
              </details>
              {setup.notes.map((note) => (
                <p key={note} className="muted">
                  {note}
                </p>
              ))}
            </div>
          )
        );
      }}
    </Loaded>
  );
}
