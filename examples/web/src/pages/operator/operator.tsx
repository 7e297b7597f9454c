import { listed, type Outcome } from '@benchchain/schema';
import { ScanBarcode } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useRead } from '../../api/reads.js';
import { CancelRun, type LiveRun, RunProgress, useLiveRun } from '../../run/live-run.js';
import { Prompt } from '../../run/prompt.js';
import { QueuedRuns } from '../../run/queued-runs.js';
import { rowsOf, StepTable } from '../../run/step-table.js';
import { ModeBadge } from '../../ui/badge.js';
import { LinkButton } from '../../ui/button.js';
import { runLink } from '../../ui/links.js';
import { Loaded } from '../../ui/loaded.js';
import { Empty, Notice } from '../../ui/notice.js';
import { Page, Panel } from '../../ui/page.js';
import { remembered, useSignal } from '../../ui/signal.js';
import { requestOf, type Setup, SetupForm } from './setup.js';
import { StartForm } from './start.js';
import { Verdict } from './verdict.js';

const LATEST_SECTIONS = 6;
const LATEST_ROWS = 12;

export const operatorSetup = remembered<Setup>('operator', {});

export function OperatorPage(): ReactNode {
  const live = useLiveRun();
  const setup = useSignal(operatorSetup);
  const nothingToRun = useRead('about', {}).data?.counts.test_cases === 0;
  const [serial, setSerial] = useState('');
  // Only a run that this screen saw, and only until the next scan: an old verdict must not be taken for a new unit's.
  const [watched, setWatched] = useState<string>();
  const run = live?.mode === 'dry' ? undefined : live;
  if (run && !run.outcome && watched !== run.id) setWatched(run.id);
  if (run && !run.outcome) return <Going run={run} />;
  if (nothingToRun)
    return (
      <Page title="Operator">
        <div className="panel">
          <Empty
            icon={ScanBarcode}
            title="There is nothing to run yet"
            actions={<LinkButton to="/procedures">Procedures</LinkButton>}
          >
            Once there is a test case, you scan a unit here and follow its prompts.
          </Empty>
        </div>
      </Page>
    );
  const scan = (text: string): void => {
    if (text) setWatched(undefined);
    setSerial(text);
  };
  const ended = run?.id === watched ? run : undefined;
  return (
    <Page title="Operator" actions={run && <LinkButton to={runLink(run.id)}>Report of the last run</LinkButton>}>
      {ended?.outcome && <Ended id={ended.id} outcome={ended.outcome} />}
      <StartForm request={requestOf(setup)} serial={{ value: serial, onChange: scan }} onStarted={setWatched} />
      <SetupForm value={setup} onChange={operatorSetup.set} />
    </Page>
  );
}

function Going({ run }: { run: LiveRun }): ReactNode {
  const steps = useRead('run_steps', { run_id: run.id, last: LATEST_SECTIONS }).data;
  const rows = (steps?.sections ?? []).flatMap(({ steps }) => steps).toReversed();
  const failed = (steps?.counts.failed ?? 0) + (steps?.counts.error ?? 0);
  return (
    <Page
      title={steps?.serial ?? 'Running'}
      badges={<ModeBadge mode={run.mode} />}
      about={listed(run.procedures, 3)}
      actions={
        <div className="large">
          <CancelRun />
        </div>
      }
    >
      <RunProgress run={run} />
      {Boolean(steps?.counts.aborted) && (
        <Notice tone="warn">The run is cancelled. What is asked now is its clean-up.</Notice>
      )}
      {run.question?.answered_by === 'operator' && <Prompt key={run.question.id} question={run.question} />}
      {run.question?.answered_by === 'assistant' && (
        <Notice tone="agent">Waiting for an assistant: {run.question.text}</Notice>
      )}
      <QueuedRuns />
      <Panel
        title="Live readings"
        hint={failed > 0 ? `Newest first. ${failed} not passed so far.` : 'Newest first'}
        flush
      >
        <StepTable label="Latest steps" rows={rowsOf(rows).slice(0, LATEST_ROWS)} />
      </Panel>
    </Page>
  );
}

function Ended({ id, outcome }: { id: string; outcome: Outcome }): ReactNode {
  // A key of its own, so that no answer from while the run went is shown under the verdict.
  const read = useRead('run_steps', { run_id: id, failures_only: true, limit: LATEST_SECTIONS });
  return (
    <Loaded read={read}>
      {(run) => {
        const faults = run.sections
          .flatMap(({ steps }) => steps)
          .filter((step) => step.outcome === 'failed' || step.outcome === 'error');
        return (
          <>
            <Verdict run={run} outcome={run.outcome === 'running' ? outcome : run.outcome} />
            {run.notes.length > 0 && (
              <Notice>
                {run.notes.map((note) => (
                  <p key={note}>{note}</p>
                ))}
              </Notice>
            )}
            {faults.length > 0 && (
              <Panel title="What did not pass" flush>
                <StepTable label="Steps that did not pass" rows={rowsOf(faults).slice(0, 5)} />
              </Panel>
            )}
          </>
        );
      }}
    </Loaded>
  );
}
