import type { ReactNode } from 'react';
import { QueuedRuns } from '../../run/queued-runs.js';
import { useLocation } from '../../ui/location.js';
import { Page, Tabs } from '../../ui/page.js';
import { Filters, useFilter } from './filters.js';
import { Maintenance } from './maintenance.js';
import { Release } from './release.js';
import { RunReport } from './report.js';
import { RunList } from './run-list.js';
import { Triage } from './triage.js';
import { Yield } from './yield.js';

const KEYS = ['serial', 'outcome', 'mode', 'procedure', 'release', 'since'] as const;

export function RunsPage(): ReactNode {
  const { id } = useLocation().params;
  const filter = useFilter(KEYS);
  if (id) return <RunReport key={id} id={id} />;
  return (
    <Page title="Runs">
      <Tabs
        tabs={[
          {
            id: 'runs',
            label: 'All runs',
            content: (
              <>
                <QueuedRuns />
                <Filters keys={KEYS} />
                <RunList filter={filter} />
              </>
            ),
          },
          { id: 'triage', label: 'Triage', content: <Triage /> },
          { id: 'yield', label: 'Yield and Pareto', content: <Yield /> },
          { id: 'maintenance', label: 'Maintenance', content: <Maintenance /> },
          { id: 'release', label: 'Release report', content: <Release /> },
        ]}
      />
    </Page>
  );
}
