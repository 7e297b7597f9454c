import { listed } from '@benchchain/schema';
import { type ReactNode, useState } from 'react';
import { OutcomeBadge } from '../ui/badge.js';
import { Button } from '../ui/button.js';
import { Dialog } from '../ui/dialog.js';
import { When } from '../ui/format.js';
import { runLink } from '../ui/links.js';
import { navigate } from '../ui/location.js';
import { Notice } from '../ui/notice.js';
import { CancelRun, type LiveRun, RunProgress, useLiveRun } from './live-run.js';
import { Prompt } from './prompt.js';

/** Stands in front of every page while a dry run goes. Whoever answered in it also sees how it ended. */
export function DryRunWindow(): ReactNode {
  const run = useLiveRun();
  const [attended, setAttended] = useState<string>();
  if (run?.mode !== 'dry') return null;
  const asked = run.question?.answered_by === 'operator' ? run.question : undefined;
  if (asked && attended !== run.id) setAttended(run.id);
  const title = `Dry run of ${listed(run.procedures, 3)}`;
  if (run.outcome) {
    const close = (): void => setAttended(undefined);
    return (
      attended === run.id && (
        <Dialog key="ended" title={title} onClose={close}>
          <p>
            It ended as <OutcomeBadge outcome={run.outcome} mode="dry" />. A dry run shows that the test runs, and says
            nothing about a unit.
          </p>
          <div className="dialog-actions">
            <Button onClick={close}>Close</Button>
            <Button
              variant="primary"
              onClick={() => {
                close();
                navigate(runLink(run.id));
              }}
            >
              Open the report
            </Button>
          </div>
        </Dialog>
      )
    );
  }
  return (
    <Dialog title={title} wide>
      {/* Takes the focus when the window opens, so that a key meant for the page behind does not cancel the run. */}
      <div tabIndex={-1} className="muted">
        Started by {run.started_by.name}. No other run can start while this one goes.
      </div>
      <RunProgress run={run} />
      {asked ? (
        <Prompt key={asked.id} question={asked} />
      ) : (
        (run.question || run.started_by.kind === 'assistant') && <Waiting run={run} />
      )}
      <div className="dialog-actions">
        <CancelRun />
      </div>
    </Dialog>
  );
}

function Waiting({ run: { question, started_by } }: { run: LiveRun }): ReactNode {
  return (
    <Notice tone="agent">
      <strong>
        {question
          ? `Waiting for ${started_by.kind === 'assistant' ? started_by.name : 'an assistant'} to answer`
          : 'Running'}
      </strong>
      <p>{question?.text ?? 'No question is open at the moment.'}</p>
      <p className="muted">
        {question && (
          <>
            Asked: <When at={question.raised_at} />.{' '}
          </>
        )}
        The run stands still until an answer comes. If you cancel it, the assistant is told when it next asks.
      </p>
    </Notice>
  );
}
