import type { ProposalView } from '@benchchain/trace';
import { Lightbulb } from 'lucide-react';
import type { ReactNode } from 'react';
import { act, useRead } from '../../api/reads.js';
import { Field, TextArea } from '../../forms/inputs.js';
import { Badge, type Tone } from '../../ui/badge.js';
import { AskButton } from '../../ui/dialog.js';
import { capitalised, When } from '../../ui/format.js';
import { Loaded } from '../../ui/loaded.js';
import { href, Link } from '../../ui/location.js';
import { useLimit } from '../../ui/more.js';
import { Empty } from '../../ui/notice.js';
import { Panel } from '../../ui/page.js';
import { ActionButton } from '../../ui/toasts.js';

const TONES: Record<ProposalView['state'], Tone> = {
  open: 'agent',
  approved: 'info',
  done: 'info',
  rejected: 'plain',
  outdated: 'warn',
};

export function Proposals({ requirement }: { requirement?: string }): ReactNode {
  const [limit, more] = useLimit(50);
  return (
    <Panel title="Proposals" hint="What you approve goes to the Agent queue." flush>
      <Loaded read={useRead('list_proposals', { requirement, limit }, { keep: true })}>
        {({ proposals, next_cursor }) => (
          <>
            {proposals.length === 0 && (
              <Empty icon={Lightbulb} title="No proposals">
                In a coverage run, an assistant proposes the checks and cases that are missing.
              </Empty>
            )}
            <ul className="items">
              {proposals.map((proposal) => (
                <Proposal key={proposal.id} view={proposal} />
              ))}
            </ul>
            {more(next_cursor)}
          </>
        )}
      </Loaded>
    </Panel>
  );
}

function Proposal({
  view: { id, task, state, requirement, checkpoint, proposal, decided },
}: {
  view: ProposalView;
}): ReactNode {
  const decide = (decision: 'approve' | 'reject'): ReactNode => (
    <AskButton
      label={capitalised(decision)}
      variant={decision === 'approve' ? 'primary' : undefined}
      title={`${capitalised(decision)} the proposal`}
      onSubmit={(text) => act('decide_proposals', { ids: [id], decision, note: text('note').trim() || undefined })}
    >
      <p>{capitalised(task)}</p>
      <Field label="Note for the assistant">
        <TextArea name="note" />
      </Field>
    </AskButton>
  );
  return (
    <li className="row top">
      <div className="grow stack tight">
        <p>
          <Badge tone={TONES[state]}>{state}</Badge> <strong>{capitalised(task)}</strong>
        </p>
        <p className="prose">{proposal.why}</p>
        <p className="muted">
          For <Link to={href('/requirements', { requirement })}>{requirement}</Link>: {checkpoint}
          {decided && (
            <>
              {' '}
              · decided by {decided.by}, <When at={decided.at} />
              {decided.note && `: ${decided.note}`}
            </>
          )}
        </p>
      </div>
      {state === 'open' && (
        <>
          {decide('reject')}
          {decide('approve')}
        </>
      )}
      {(state === 'approved' || state === 'rejected') && (
        <ActionButton act={() => act('decide_proposals', { ids: [id], decision: 'reopen' })}>Reopen</ActionButton>
      )}
    </li>
  );
}
