import type { ReactNode } from 'react';
import type { Fields } from '../../api/operations.js';
import { Badge } from '../../ui/badge.js';
import { capitalised } from '../../ui/format.js';
import { linkTo, nounOf } from '../../ui/links.js';
import { Link } from '../../ui/location.js';
import { Panel } from '../../ui/page.js';
import { Diff } from '../../ui/text.js';
import { Loosened } from './loosened.js';

export type ChangeView = NonNullable<Fields<'history'>['diffs']>[number];

/** One change: the limits that it loosened, then its diff. One that awaits a decision also shows its effect. */
export function ChangePanel({
  change,
  hint,
  actions,
}: {
  change: ChangeView;
  hint?: ReactNode;
  actions?: ReactNode;
}): ReactNode {
  const { subject, summary, loosened } = change;
  const verb = summary.slice(0, summary.indexOf(' '));
  return (
    <Panel
      title={verb === 'deleted' ? subject.name : <Link to={linkTo(subject)}>{subject.name}</Link>}
      hint={
        <>
          <Badge tone={verb === 'deleted' ? 'bad' : 'plain'}>{verb}</Badge> {capitalised(nounOf(subject.kind))}
          {subject.procedure && ` in ${subject.procedure}`}
          {hint}
        </>
      }
      actions={actions}
      flush
    >
      {loosened.length > 0 && <Loosened loosened={loosened} effects={actions !== undefined} />}
      <ChangeDiff {...change} />
    </Panel>
  );
}

export function isRecordFile({ subject, loosened }: ChangeView): boolean {
  return subject.kind === 'file' && /^(agent-runs|coverage|requirements)\//.test(subject.name) && loosened.length === 0;
}

function ChangeDiff(change: ChangeView): ReactNode {
  const { diff } = change;
  if (!diff) return <p className="panel-body muted">Its content is the same.</p>;
  if (!isRecordFile(change)) return <Diff diff={diff} />;
  return (
    <details>
      <summary className="panel-body muted">The file's diff. Its link shows the same as a page.</summary>
      <Diff diff={diff} />
    </details>
  );
}
