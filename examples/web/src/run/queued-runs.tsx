import type { ReactNode } from 'react';
import { act, useRead } from '../api/reads.js';
import { Panel } from '../ui/page.js';
import { Table } from '../ui/table.js';
import { ActionButton } from '../ui/toasts.js';

/** Shows nothing while no run waits. */
export function QueuedRuns(): ReactNode {
  const runs = useRead('list_queued_runs', {}).data?.runs ?? [];
  if (runs.length === 0) return null;
  return (
    <Panel title="Queued" hint="Each starts by itself once the run before it has ended." flush>
      <Table
        label="Queued runs"
        rows={runs}
        columns={[
          { title: 'Suite', cell: ({ suite }) => suite },
          { title: 'Bench', cell: ({ bench }) => bench },
          { title: 'Unit', cell: ({ serial }) => <code>{serial}</code> },
          { title: 'By', cell: ({ by }) => by },
          {
            title: 'Cancel',
            head: null,
            end: true,
            cell: ({ run_id }) => (
              <ActionButton key={run_id} act={() => act('cancel_run', { run_id })}>
                Cancel
              </ActionButton>
            ),
          },
        ]}
      />
    </Panel>
  );
}
