import { listed, plural } from '@benchchain/schema';
import { GitCompareArrows, Layers } from 'lucide-react';
import type { ReactNode } from 'react';
import { ALL } from '../../api/client.js';
import { act, useRead } from '../../api/reads.js';
import { Field, Select, TextInput } from '../../forms/inputs.js';
import { CaseLink } from '../../ui/cells.js';
import { AskButton } from '../../ui/dialog.js';
import { linkTo } from '../../ui/links.js';
import { Loaded } from '../../ui/loaded.js';
import { navigate, useLocation, useParam } from '../../ui/location.js';
import { Empty, Notice } from '../../ui/notice.js';
import { Page, Panel } from '../../ui/page.js';
import { Table } from '../../ui/table.js';
import { AgentRunPage, AgentRuns } from './agent-runs.js';
import { ScheduleButton } from './schedule.js';

const DAY_MS = 86_400_000;

function daysAgo(days: number): string {
  return new Date(new Date().setHours(0, 0, 0, 0) - days * DAY_MS).toISOString();
}

export function RegressionPage(): ReactNode {
  const { run } = useLocation().params;
  const [chosen, setSince] = useParam('since');
  const runs = useRead('list_runs', { limit: 20 }).data?.runs ?? [];
  const starts = [
    ...(
      [
        [0, 'Since this morning'],
        [7, 'In the last 7 days'],
        [30, 'In the last 30 days'],
      ] as const
    ).map(([days, label]) => [daysAgo(days), label] as const),
    ...runs.map(
      ({ run_id, title, mode, serial, started_at = '' }) =>
        [run_id, `Since the ${mode} run of ${serial ?? title}, ${new Date(started_at).toLocaleString()}`] as const,
    ),
  ];
  const since = chosen ?? daysAgo(7);
  if (run) return <AgentRunPage id={run} />;
  return (
    <Page
      title="Regression"
      about="Which test cases a change reaches, and so have to run again."
      actions={
        <>
          <div className="filters">
            <Select aria-label="Changes" options={starts} value={since} onChange={setSince} />
          </div>
          <ScheduleButton kind="regression" since={since}>
            <p>An assistant goes through this selection, adds or leaves out cases with its reasons, and hands it in.</p>
          </ScheduleButton>
        </>
      }
    >
      <Loaded read={useRead('select_regression', { since, ...ALL })}>
        {({ cases, causes, warning }) => (
          <>
            {warning && <Notice tone="warn">{warning}</Notice>}
            <Panel
              title={`${plural(cases.length, 'test case')} to run again`}
              hint={causes.length > 0 && `Changed: ${listed(causes, 3)}`}
              actions={cases.length > 0 && <SaveSuite since={since} />}
              flush
            >
              <Table
                label="Test cases to run again"
                rows={cases}
                empty={<Empty icon={GitCompareArrows} title="No change reaches a test case"></Empty>}
                columns={[
                  { title: 'Test case', width: '38%', cell: (item) => <CaseLink {...item} /> },
                  { title: 'Reached by', cell: ({ path }) => path.slice(0, -1).join(' → ') || 'Its own change' },
                ]}
              />
            </Panel>
          </>
        )}
      </Loaded>
      <AgentRuns kind="regression" />
    </Page>
  );
}

function SaveSuite({ since }: { since: string }): ReactNode {
  const save = async (suite: string): Promise<void> => {
    await act('save_agent_run', { kind: 'regression', since, suite });
    navigate(linkTo({ kind: 'suite', name: suite }));
  };
  return (
    <AskButton
      label="Save as a suite"
      icon={Layers}
      title="Save as a suite"
      submit="Save"
      onSubmit={(text) => save(text('name').trim())}
    >
      <Field label="Name">
        <TextInput name="name" required />
      </Field>
    </AskButton>
  );
}
