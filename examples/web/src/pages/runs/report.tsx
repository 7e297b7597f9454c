import { ArrowLeft } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { call } from '../../api/client.js';
import type { Fields } from '../../api/operations.js';
import { useRead } from '../../api/reads.js';
import { Checkbox } from '../../forms/inputs.js';
import { CountsMeter, countsText } from '../../run/counts.js';
import { rowsOf, type Section, StepTable } from '../../run/step-table.js';
import { Badge, ModeBadge, OutcomeBadge } from '../../ui/badge.js';
import { Button, LinkButton } from '../../ui/button.js';
import { DownloadButton } from '../../ui/download.js';
import { Facts } from '../../ui/facts.js';
import { duration, When } from '../../ui/format.js';
import { linkTo } from '../../ui/links.js';
import { Loaded } from '../../ui/loaded.js';
import { href, Link } from '../../ui/location.js';
import { Notice } from '../../ui/notice.js';
import { Folded, Page } from '../../ui/page.js';
import { RunTriage } from './triage.js';

const PAGE = 100;
const FORMATS = { html: 'Report', junit: 'JUnit', csv: 'CSV', json: 'JSON' } as const;

export function RunReport({ id }: { id: string }): ReactNode {
  const [starts, setStarts] = useState([1]);
  const [failuresOnly, setFailuresOnly] = useState(false);
  const read = useRead(
    'run_steps',
    { run_id: id, from: starts.at(-1), limit: PAGE, failures_only: failuresOnly },
    { keep: true },
  );
  const run = read.data;
  return (
    <Page
      title={run?.serial ? `Run of ${run.serial}` : 'Run'}
      badges={
        run && (
          <>
            <OutcomeBadge outcome={run.outcome} mode={run.mode} />
            <ModeBadge mode={run.mode} />
            {run.partial && <Badge tone="warn">partial</Badge>}
          </>
        )
      }
      about={<code>{id}</code>}
      actions={
        <>
          <LinkButton to="/runs" variant="quiet" icon={ArrowLeft}>
            All runs
          </LinkButton>
          {run &&
            Object.entries(FORMATS).map(([format, label]) => (
              <DownloadButton
                key={format}
                file={() => call('export_run', { run_id: id, format: format as keyof typeof FORMATS })}
              >
                {label}
              </DownloadButton>
            ))}
        </>
      }
    >
      <Loaded read={read}>
        {({ sections, next, counts, notes, mode, outcome, ...rest }) => (
          <>
            <RunFacts {...rest} />
            {notes.length > 0 && (
              <Notice>
                {notes.map((note) => (
                  <p key={note} className="prose">
                    {note}
                  </p>
                ))}
              </Notice>
            )}
            {(outcome === 'failed' || outcome === 'error') && <RunTriage id={id} />}
            <div className="row">
              <strong>{countsText(counts)}</strong>
              <div className="grow">
                <CountsMeter counts={counts} mode={mode} />
              </div>
              <Checkbox
                label="Only what did not pass"
                value={failuresOnly}
                onChange={(only) => {
                  setFailuresOnly(only);
                  setStarts([1]);
                }}
              />
            </div>
            <div className="stack tight">
              {sections.map((section) => (
                <SectionPanel key={section.number} section={section} mode={mode} />
              ))}
            </div>
            <div className="row">
              {starts.length > 1 && <Button onClick={() => setStarts(starts.slice(0, -1))}>Earlier cases</Button>}
              {sections.length === PAGE && next !== null && (
                <Button onClick={() => setStarts([...starts, next])}>Later cases</Button>
              )}
            </div>
          </>
        )}
      </Loaded>
    </Page>
  );
}

function RunFacts(
  run: Omit<Fields<'run_steps'>, 'sections' | 'next' | 'counts' | 'notes' | 'mode' | 'outcome'>,
): ReactNode {
  const { serial, started_at, finished_at, started_by, bench } = run;
  return (
    <Facts
      of={{
        Unit: serial && (
          <>
            <Link to={href('/runs', { serial })}>{serial}</Link>
            {run.serial_origin === 'assistant' && ' (set by the assistant)'}
          </>
        ),
        Started: <When at={started_at} />,
        Took: finished_at && duration(Date.parse(finished_at) - Date.parse(started_at)),
        'Started by': started_by.kind === 'person' ? started_by.name : `${started_by.name} (${started_by.kind})`,
        Operator: run.operator,
        Bench: bench && <Link to={linkTo({ kind: 'bench', name: bench })}>{bench}</Link>,
        Station: run.station,
        Part: run.part,
        Suite: run.suite,
        Plan: run.plan,
        Release: run.release,
        Labels: Object.entries(run.labels ?? {})
          .map(([key, value]) => `${key} = ${value}`)
          .join(', '),
        Devices: run.devices.map(({ name, identity, driver }) => `${name} (${identity ?? driver})`).join(', '),
      }}
    />
  );
}

function SectionPanel({ section, mode }: { section: Section; mode: string }): ReactNode {
  const { outcome, label, procedure, values = {}, retried, steps } = section;
  const cells = Object.entries(values).map(([column, cell]) => `${column} = ${cell}`);
  return (
    <Folded
      title={
        <>
          <OutcomeBadge outcome={outcome} /> {label}
        </>
      }
      hint={[procedure, ...cells, ...(retried ? ['tried again'] : [])].join(' · ')}
      open={!retried && !['passed', 'done', 'skipped'].includes(outcome)}
      flush
    >
      <StepTable label={`Steps of ${label}`} rows={rowsOf(steps)} mode={mode} />
      {section.case !== null && (
        <div className="table-foot">
          <LinkButton variant="quiet" to={linkTo({ kind: 'case', name: section.case, procedure })}>
            Open the test case
          </LinkButton>
        </div>
      )}
    </Folded>
  );
}
