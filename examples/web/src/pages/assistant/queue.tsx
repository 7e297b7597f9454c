import type { Subject } from '@benchchain/chain';
import type { RequestView } from '@benchchain/operations';
import { Inbox, Plus, Sparkles } from 'lucide-react';
import type { ReactNode } from 'react';
import { act, useRead } from '../../api/reads.js';
import { Field, TextArea } from '../../forms/inputs.js';
import { Badge } from '../../ui/badge.js';
import { AskButton } from '../../ui/dialog.js';
import { capitalised, When } from '../../ui/format.js';
import { linkTo } from '../../ui/links.js';
import { Loaded } from '../../ui/loaded.js';
import { Link } from '../../ui/location.js';
import { useLimit } from '../../ui/more.js';
import { Empty, Notice } from '../../ui/notice.js';
import { Folded, Panel } from '../../ui/page.js';
import { announce } from '../../ui/toasts.js';

export function LeaveRequest({ about }: { about?: Subject & { kind: Exclude<Subject['kind'], 'file'> } }): ReactNode {
  return (
    <AskButton
      label={about ? 'Ask an assistant' : 'Leave a request'}
      icon={about ? Sparkles : Plus}
      title="Leave a request"
      submit="Leave it in the queue"
      onSubmit={async (text) => {
        const { request } = await act('add_request', { kind: 'task', task: text('task'), about });
        announce(`The request waits as number ${request.number} in the Agent queue.`);
      }}
    >
      <Field
        label="What is to be done"
        hint={
          about
            ? `About ${about.name}. An assistant sees it with its next call.`
            : 'An assistant sees it with its next call.'
        }
      >
        <TextArea name="task" required style={{ minHeight: 72 }} />
      </Field>
    </AskButton>
  );
}

export function AgentQueue(): ReactNode {
  const [limit, more] = useLimit(50);
  const queue = useRead('open_requests', { limit }, { keep: true });
  return (
    <Panel
      title="Agent queue"
      hint="Oldest first. Tell your assistant to work through the open requests."
      actions={<LeaveRequest />}
      flush
    >
      <Loaded read={queue}>
        {({ requests, next_cursor }) => (
          <>
            {requests.length === 0 && (
              <Empty icon={Inbox} title="No request is waiting">
                What you approve or schedule on other pages waits here for an assistant.
              </Empty>
            )}
            <ol className="items" aria-label="Open requests">
              {requests.map((request) => (
                <Request key={request.id} request={request} />
              ))}
            </ol>
            {more(next_cursor)}
          </>
        )}
      </Loaded>
    </Panel>
  );
}

function Request({ request }: { request: RequestView }): ReactNode {
  const { id, number, label, task, note, by, at, origin, about, warning, worked_on_by, approval } = request;
  const withdraw = approval ? 'Withdraw approval' : 'Withdraw';
  return (
    <li className="row top">
      <Badge>{number}</Badge>
      <div className="grow stack tight">
        <div className="row wrap">
          <strong>{capitalised(label)}</strong>
          {origin && (origin.link ? <Link to={origin.link}>from {origin.label}</Link> : `from ${origin.label}`)}
          {about && <Link to={linkTo(about)}>{about.name}</Link>}
          {worked_on_by && (
            <Badge tone="agent" icon={Sparkles}>
              {worked_on_by} is working on this
            </Badge>
          )}
        </div>
        <p className="prose">{task}</p>
        <p className="muted prose">
          {by} · <When at={at} />
          {note && ` · ${note}`}
        </p>
        {warning && <Notice tone="warn">{warning}</Notice>}
      </div>
      <AskButton
        label={withdraw}
        title={`${withdraw}: request ${number}`}
        onSubmit={(text) => act('withdraw_request', { id, reason: text('reason') })}
      >
        <p className="prose">{task}</p>
        <Field
          label="Reason"
          hint={
            approval ? 'What was approved stands to be decided again.' : 'It is kept in the history under your name.'
          }
        >
          <TextArea name="reason" required />
        </Field>
      </AskButton>
    </li>
  );
}

export function RecentlyDone(): ReactNode {
  const [limit, more] = useLimit(50);
  const recent = useRead('recent_requests', { limit }, { keep: true });
  return (
    <Folded title="Recently done" hint={recent.data && `${recent.data.total || 'None'} in the last seven days`} flush>
      <Loaded read={recent}>
        {({ requests, next_cursor }) => (
          <>
            <ul className="items" aria-label="Recently done">
              {requests.map(({ id, task, state, ended }) => (
                <li key={id} className="stack tight">
                  <p className="prose">{task}</p>
                  <p className="muted prose">
                    <Badge tone={state === 'done' ? 'agent' : 'plain'}>{state}</Badge> {ended?.by} ·{' '}
                    <When at={ended?.at} /> · {ended?.text}
                  </p>
                </li>
              ))}
            </ul>
            {more(next_cursor)}
          </>
        )}
      </Loaded>
    </Folded>
  );
}
