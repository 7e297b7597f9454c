import type { MatrixRow } from '@benchchain/trace';
import { Table2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { ALL, call } from '../../api/client.js';
import { useRead } from '../../api/reads.js';
import { Field, SearchInput, Select } from '../../forms/inputs.js';
import { STANDINGS, StandingBadge, Standings } from '../../run/standing.js';
import { DownloadButton } from '../../ui/download.js';
import { words } from '../../ui/format.js';
import { linkTo } from '../../ui/links.js';
import { Loaded } from '../../ui/loaded.js';
import { href, Link, useLocation, useParam } from '../../ui/location.js';
import { Empty } from '../../ui/notice.js';
import { Page, Tabs } from '../../ui/page.js';
import { searchFor } from '../../ui/search.js';
import { Table } from '../../ui/table.js';
import { AgentRunPage, AgentRuns } from './agent-runs.js';
import { ImportButton } from './import.js';
import { Proposals } from './proposals.js';
import { RequirementPage } from './requirement.js';
import { ScheduleButton } from './schedule.js';
import { Sources, useSourceNames } from './sources.js';

const MOST_CASES = 3;

export function RequirementsPage(): ReactNode {
  const { requirement, run } = useLocation().params;
  const sources = useSourceNames('requirements');
  const open = useRead('list_proposals', { limit: 1 }).data?.open;
  if (run) return <AgentRunPage id={run} />;
  if (requirement) return <RequirementPage id={requirement} />;
  return (
    <Page
      title="Requirements"
      about="Which test cases cover each requirement, and how they last did on a real unit."
      actions={
        <>
          <ScheduleButton kind="coverage">
            <Field label="Requirements">
              <Select name="source" none="All of them" options={sources} />
            </Field>
          </ScheduleButton>
          <ImportButton operation="import_requirements" />
        </>
      }
    >
      <Tabs
        tabs={[
          { id: 'matrix', label: 'Matrix', content: <Matrix /> },
          { id: 'proposals', label: open ? `Proposals · ${open}` : 'Proposals', content: <Proposals /> },
          { id: 'sources', label: 'Sources', content: <Sources holds="requirements" /> },
          { id: 'runs', label: 'Coverage runs', content: <AgentRuns kind="coverage" /> },
        ]}
      />
    </Page>
  );
}

function CoveredBy({ checkpoints }: MatrixRow): ReactNode {
  const cases = [
    ...new Map(checkpoints.flatMap(({ links }) => links).map((link) => [linkTo({ ...link, kind: 'case' }), link.name])),
  ];
  return (
    <>
      {cases.slice(0, MOST_CASES).map(([to, name]) => (
        <div key={to}>
          <Link to={to}>{name}</Link>
        </div>
      ))}
      {cases.length > MOST_CASES && <span className="muted">and {cases.length - MOST_CASES} more</span>}
    </>
  );
}

function Matrix(): ReactNode {
  const [status, setStatus] = useParam('status');
  const [search, setSearch] = useState('');
  const matches = searchFor(search);
  return (
    <Loaded read={useRead('coverage_matrix', ALL)}>
      {({ counts, requirements }) =>
        requirements.length === 0 ? (
          <div className="panel">
            <Empty icon={Table2} title="No requirements yet">
              Import them from ReqIF, CSV, XLSX or Markdown. A test case then names those that it covers.
            </Empty>
          </div>
        ) : (
          <>
            <Standings counts={counts} />
            <div className="filters">
              <SearchInput label="Search requirements" value={search} onChange={setSearch} />
              <Select
                aria-label="Standing"
                none="Any standing"
                options={STANDINGS.map((item) => [item, words(item)] as const)}
                value={status}
                onChange={setStatus}
              />
              <span className="grow" />
              <DownloadButton file={() => call('export_coverage', { format: 'html' })}>HTML</DownloadButton>
              <DownloadButton file={() => call('export_coverage', { format: 'csv' })}>CSV</DownloadButton>
            </div>
            <div className="panel">
              <Table
                label="Coverage matrix"
                rows={requirements.filter(
                  (row) =>
                    (!status || row.status === status) && matches([row.id, row.title, row.text, row.section].join(' ')),
                )}
                empty={<Empty title="Nothing matches" />}
                columns={[
                  {
                    title: 'Id',
                    width: 130,
                    cell: ({ id }) => (
                      <Link className="mono" to={href('/requirements', { requirement: id })}>
                        {id}
                      </Link>
                    ),
                  },
                  {
                    title: 'Requirement',
                    cell: ({ title, text }) => (
                      <>
                        {title && (
                          <strong>
                            {title}
                            {text && ': '}
                          </strong>
                        )}
                        {text}
                      </>
                    ),
                  },
                  { title: 'Covered by', width: '28%', cell: (row) => <CoveredBy {...row} /> },
                  { title: 'Standing', width: 140, cell: (row) => <StandingBadge standing={row.status} /> },
                ]}
              />
            </div>
          </>
        )
      }
    </Loaded>
  );
}
