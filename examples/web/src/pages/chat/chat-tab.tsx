import type { ChatMode } from '@benchchain/chat';
import type { ReactNode } from 'react';
import { ALL } from '../../api/client.js';
import { act, useRead } from '../../api/reads.js';
import { Badge } from '../../ui/badge.js';
import { When } from '../../ui/format.js';
import { Loaded } from '../../ui/loaded.js';
import { href, Link, navigate, useLocation } from '../../ui/location.js';
import { Notice } from '../../ui/notice.js';
import { Panel } from '../../ui/page.js';
import { Table } from '../../ui/table.js';
import { announceFailure } from '../../ui/toasts.js';
import { Conversation, usageOf } from './conversation.js';

export function ChatTab({ procedure, name }: { procedure: string; name: string }): ReactNode {
  const { path, params } = useLocation();
  const status = useRead('chat_status', {});
  const chats = useRead('list_chats', { procedure, case: name, ...ALL }).data?.chats ?? [];
  const linkToChat = (chat?: string): string => href(path, { ...params, chat });
  const titleOf = (mode: ChatMode): string => status.data?.modes.find((known) => known.mode === mode)?.title ?? mode;
  const start = (mode: ChatMode): Promise<void> =>
    act('start_chat', { procedure, case: name, mode }).then(({ id }) => navigate(linkToChat(id)), announceFailure);
  if (params.chat) return <Conversation key={params.chat} id={params.chat} titleOf={titleOf} back={linkToChat()} />;
  return (
    <>
      <Loaded read={status}>
        {({ configured, model, help, modes }) => (
          <>
            {configured ? (
              <p className="muted">A conversation with {model} that reaches this test case and nothing else.</p>
            ) : (
              <Notice>
                <p className="prose">{help}</p>
              </Notice>
            )}
            <div className="columns" style={{ alignItems: 'stretch' }}>
              {modes.map(({ mode, title, description, available }) => (
                <button
                  key={mode}
                  type="button"
                  className="choice"
                  disabled={!configured || !available}
                  onClick={() => start(mode)}
                >
                  <strong>{title}</strong>
                  <span className="muted">{description}</span>
                </button>
              ))}
            </div>
          </>
        )}
      </Loaded>
      {chats.length > 0 && (
        <Panel title="Earlier conversations" flush>
          <Table
            label="Conversations"
            rows={chats}
            columns={[
              {
                title: 'Conversation',
                cell: ({ id, title, mode }) => <Link to={linkToChat(id)}>{title || titleOf(mode)}</Link>,
              },
              {
                title: 'State',
                cell: ({ state }) => (
                  <Badge tone={state === 'working' || state === 'waiting' ? 'agent' : 'plain'}>{state}</Badge>
                ),
              },
              { title: 'By', cell: ({ started_by }) => started_by },
              { title: 'Last', cell: ({ updated_at }) => <When at={updated_at} /> },
              { title: 'Used', end: true, cell: ({ usage }) => usageOf(usage) },
            ]}
          />
        </Panel>
      )}
    </>
  );
}
