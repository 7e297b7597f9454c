import type { ChatMode, ChatView, Usage } from '@benchchain/chat';
import { useMutation } from '@tanstack/react-query';
import { ArrowLeft, Send, Square } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { act, useRead } from '../../api/reads.js';
import { TextArea } from '../../forms/inputs.js';
import { Button, LinkButton } from '../../ui/button.js';
import { Loaded } from '../../ui/loaded.js';
import { Failure, Notice } from '../../ui/notice.js';
import { Panel } from '../../ui/page.js';
import { Diff } from '../../ui/text.js';
import { ActionButton } from '../../ui/toasts.js';
import { Entry } from './entry.js';

export function usageOf({ input_tokens, output_tokens, cost_usd }: Usage): string {
  const cost = cost_usd === undefined ? '' : ` · $${cost_usd.toFixed(cost_usd < 1 ? 3 : 2)}`;
  return `${input_tokens.toLocaleString()} tokens in, ${output_tokens.toLocaleString()} out${cost}`;
}

export function Conversation({
  id,
  titleOf,
  back,
}: {
  id: string;
  titleOf(mode: ChatMode): string;
  back: string;
}): ReactNode {
  const read = useRead('read_chat', { id });
  const transcript = useRef<HTMLDivElement>(null);
  const following = useRef(true);
  useEffect(() => {
    if (following.current) transcript.current?.scrollTo(0, transcript.current.scrollHeight);
  }, [read.data?.revision]);
  return (
    <Loaded read={read}>
      {(chat) => (
        <Panel
          title={titleOf(chat.mode)}
          hint={usageOf(chat.usage)}
          actions={
            <LinkButton to={back} variant="quiet" icon={ArrowLeft}>
              All conversations
            </LinkButton>
          }
        >
          <div
            ref={transcript}
            className="stack tight transcript"
            role="log"
            aria-label="Conversation"
            // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
            tabIndex={0}
            onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
              following.current = scrollHeight - scrollTop - clientHeight < 40;
            }}
          >
            {chat.entries.length === 0 && (
              <p className="muted">Say what you want. Every edit shows here as a diff that you can revert.</p>
            )}
            {chat.entries.map((entry, index) => (
              <Entry key={index} chat={id} entry={entry} />
            ))}
            {chat.state === 'working' && <p className="muted pulse">Working…</p>}
            <Decision {...chat} />
          </div>
          <Composer id={id} working={chat.state === 'working'} />
        </Panel>
      )}
    </Loaded>
  );
}

function Decision({ id, revision, pending }: ChatView): ReactNode {
  if (!pending) return null;
  return pending.kind === 'protocol' ? (
    <Notice
      tone="agent"
      actions={
        <ActionButton variant="primary" act={() => act('accept_chat_protocol', { id, revision })}>
          Accept the protocol
        </ActionButton>
      }
    >
      <strong>Nothing is changed until you accept the protocol above. To change it, write what should differ.</strong>
    </Notice>
  ) : (
    <Notice
      tone="warn"
      actions={[false, true].map((approve) => (
        <ActionButton key={String(approve)} act={() => act('decide_chat_edit', { id, revision, approve })}>
          {approve ? 'Allow' : 'Refuse'}
        </ActionButton>
      ))}
    >
      <strong>This edit would loosen the test.</strong>
      {pending.reasons.map((reason) => (
        <p key={reason}>{reason}</p>
      ))}
      <div className="panel">
        <Diff diff={pending.diff} />
      </div>
    </Notice>
  );
}

function Composer({ id, working }: { id: string; working: boolean }): ReactNode {
  const [text, setText] = useState('');
  const sending = useMutation({ mutationFn: () => act('send_chat', { id, text }), onSuccess: () => setText('') });
  const send = (): void => {
    if (text.trim() && !working && !sending.isPending) sending.mutate();
  };
  return (
    <>
      <Failure error={sending.error} />
      <div className="row bottom">
        <TextArea
          autoFocus
          aria-label="Message"
          placeholder="Enter sends. Shift+Enter starts a new line."
          value={text}
          onChange={setText}
          onKeyDown={(event) => {
            if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return;
            event.preventDefault();
            send();
          }}
        />
        {working ? (
          <ActionButton icon={Square} act={() => act('cancel_chat', { id })}>
            Stop
          </ActionButton>
        ) : (
          <Button variant="primary" icon={Send} onClick={send}>
            Send
          </Button>
        )}
      </div>
    </>
  );
}
