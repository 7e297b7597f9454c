import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { ALL, call } from '../../api/client.js';
import type { Args } from '../../api/operations.js';
import { useRead } from '../../api/reads.js';
import { Button } from '../../ui/button.js';
import { Loaded } from '../../ui/loaded.js';
import { Empty, Reasons } from '../../ui/notice.js';
import { Panel } from '../../ui/page.js';
import { Table } from '../../ui/table.js';

/** Shows that a saved row reaches its device, before the bench is signed. */
export function TryReadings({ bench }: { bench: string }): ReactNode {
  const points = useRead('list_data_points', ALL).data?.data_points ?? [];
  const readable = new Set(
    points.filter(({ access, parameters }) => access !== 'set' && !parameters).map(({ name }) => name),
  );
  return (
    <Panel
      title="Try a reading"
      hint="Opens the device, reads once, and applies the safe state. Nothing is recorded."
      flush
    >
      <Loaded read={useRead('read_binding', { bench, ...ALL })}>
        {({ rows }) => (
          <Table
            label="Points that can be read"
            rows={rows.filter(({ point, row }) => row && readable.has(point))}
            empty={<Empty title="No point that can be read is bound" />}
            columns={[
              { title: 'Data point', width: '25%', cell: ({ point }) => <code>{point}</code> },
              { title: 'Device', width: '15%', cell: ({ row }) => row?.device },
              { title: 'Reading', cell: ({ point }) => <Reading key={point} bench={bench} point={point} /> },
            ]}
          />
        )}
      </Loaded>
    </Panel>
  );
}

function Reading({ bench, point }: { bench: string; point: string }): ReactNode {
  const { mutate, data, error, isPending } = useMutation({
    mutationFn: () => call('read_point', { bench, point } as Args<'read_point'>),
  });
  return (
    <div className="row">
      <Button aria-label={`Read ${point}`} disabled={isPending} onClick={() => mutate()}>
        Read
      </Button>
      <div role="status">
        <strong className="mono">{data?.readings[0]?.shown}</strong> {data?.notes.join(' ')}
        <div className="toned" data-tone="bad">
          {error && <Reasons error={error} />}
          {data?.safe_state.confirmed === false && `The safe state was not confirmed. ${data.safe_state.message}`}
        </div>
      </div>
    </div>
  );
}
