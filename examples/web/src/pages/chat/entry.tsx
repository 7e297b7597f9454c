import type { ChatEntry } from '@benchchain/chat';
import { Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { act } from '../../api/reads.js';
import { Badge } from '../../ui/badge.js';
import { Notice } from '../../ui/notice.js';
import { Panel } from '../../ui/page.js';
import { Diff } from '../../ui/text.js';
import { ActionButton } from '../../ui/toasts.js';

export function Entry({ chat, entry }: { chat: string; entry: ChatEntry }): ReactNode {
  switch (entry.kind) {
    case 'person':
    case 'assistant':
      return (
        <div className="bubble" data-tone={entry.kind === 'person' ? 'info' : 'plain'}>
          <span className="label">{entry.kind === 'person' ? entry.name : 'Assistant'}</span>
          <p className="prose">{entry.text}</p>
        </div>
      );
    case 'tool':
      return (
        <details>
          <summary className="muted">
            <code>{entry.tool}</code> {!entry.ok && <Badge tone="warn">refused</Badge>}
          </summary>
          <pre className="code">{entry.text}</pre>
        </details>
      );
    case 'edit':
      return (
        <Panel
          title="Edit"
          hint={entry.reverted && 'Reverted'}
          actions={
            !entry.reverted && (
              <ActionButton
                icon={Undo2}
                act={() => act('revert_chat_edit', { id: chat, history_id: entry.history_id })}
              >
                Revert
              </ActionButton>
            )
          }
          flush
        >
          <Diff diff={entry.diff} />
        </Panel>
      );
    case 'notice':
      return (
        <Notice tone={entry.error ? 'warn' : 'plain'}>
          <p className="prose">{entry.text}</p>
        </Notice>
      );
    case 'usage':
      return null;
  }
}
