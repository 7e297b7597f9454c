import { isRefusal } from '@benchchain/schema';
import { Flag } from 'lucide-react';
import type { ReactNode } from 'react';
import { useRead } from '../../api/reads.js';
import { Select } from '../../forms/inputs.js';
import { ModeBadge, type Tone } from '../../ui/badge.js';
import { CaseLink, RunLink } from '../../ui/cells.js';
import { Stats } from '../../ui/facts.js';
import { Loaded } from '../../ui/loaded.js';
import { useParam } from '../../ui/location.js';
import { Empty, Notice } from '../../ui/notice.js';
import { Panel } from '../../ui/page.js';
import { Table } from '../../ui/table.js';
import { RunList } from './run-list.js';

const TONES: Record<string, Tone> = { Go: 'good', 'No-go': 'bad' };

export function Release(): ReactNode {
  const [chosen, setRelease] = useParam('release');
  const read = useRead('release_report', { release: chosen, limit: 500 });
  if (!chosen && isRefusal(read.error) && read.error.reasons[0]?.code === 'not-found') {
    return (
      <div className="panel">
        <Empty icon={Flag} title="No run names a release">
          Fill in Release on the Operator page, or pass --release to a run. Its Go or No-go then shows here.
        </Empty>
      </div>
    );
  }
  return (
    <Loaded read={read}>
      {({
        release,
        releases,
        recommendation,
        blockers,
        risks,
        previous,
        regressions,
        real_runs,
        simulated_runs,
        units,
      }) => (
        <>
          <div className="filters">
            <Select
              aria-label="Release"
              options={releases.map((name) => [name, `Release ${name}`] as const).reverse()}
              value={release}
              onChange={setRelease}
            />
          </div>
          <Notice tone={TONES[recommendation] ?? 'warn'}>
            <h2 className="dialog-title">{recommendation}</h2>
            {blockers.map((reason) => (
              <p key={reason}>
                <strong>Blocker:</strong> {reason}
              </p>
            ))}
            {risks.map((reason) => (
              <p key={reason}>
                <strong>Risk:</strong> {reason}
              </p>
            ))}
          </Notice>
          <Stats
            of={{
              Units: units,
              'Real runs': real_runs,
              'Simulated runs': simulated_runs,
              'Compared with': previous ?? 'Nothing earlier',
            }}
          />
          {regressions.length > 0 && (
            <Panel title="Regressions" hint={`Passed in ${previous}`} flush>
              <Table
                label="Regressions"
                rows={regressions}
                columns={[
                  { title: 'Test case', cell: (item) => <CaseLink {...item} /> },
                  { title: 'Mode', cell: ({ mode }) => <ModeBadge mode={mode} /> },
                  { title: 'Run', cell: ({ run_id }) => <RunLink run_id={run_id} /> },
                ]}
              />
            </Panel>
          )}
          <RunList filter={{ release }} first={15} />
        </>
      )}
    </Loaded>
  );
}
