import { type Bench, type BindingRow, type Literal, own, type Point } from '@benchchain/schema';
import type { ReactNode } from 'react';
import type { Fields } from '../../api/operations.js';
import { useRead } from '../../api/reads.js';
import { Select } from '../../forms/inputs.js';
import { words } from '../../ui/format.js';
import { linkTo } from '../../ui/links.js';
import { Link } from '../../ui/location.js';
import { Empty } from '../../ui/notice.js';
import { Panel } from '../../ui/page.js';
import { Table } from '../../ui/table.js';
import { inWords, Settings } from './settings.js';

interface BindingsProps {
  bench: Bench;
  points: readonly Point[];
  drivers: Fields<'list_drivers'>['drivers'];
  onChange(bindings: Bench['bindings']): void;
}

export function Bindings({
  bench: { name: bench, bindings = {}, devices = {} },
  points,
  drivers,
  onChange,
}: BindingsProps): ReactNode {
  const known = new Map(points.map((point) => [point.name, point]));
  const names = [...new Set([...known.keys(), ...Object.keys(bindings)])];
  const put = (point: string, row: BindingRow | undefined): void => {
    const { [point]: _, ...others } = bindings;
    onChange(row ? { ...bindings, [point]: row } : others);
  };
  const settings = (point: string): ReactNode => {
    const { device, ...keys } = own(bindings, point) ?? {};
    const driver = drivers.find(({ name }) => name === own(devices, device ?? '')?.driver);
    return (
      device !== undefined && (
        <Settings
          title={`${point} on ${device}`}
          about={driver?.description}
          keys={driver?.row_keys}
          value={keys}
          onChange={(next) => put(point, { device, ...next })}
          offers={(take) => <Proposals bench={bench} point={point} device={device} take={take} />}
        />
      )
    );
  };
  return (
    <Panel
      title="Bindings"
      hint={`${Object.keys(bindings).length} of ${names.length} data points. The operator serves any that is not bound.`}
      flush
    >
      <Table
        label="Bindings"
        rows={names}
        empty={<Empty title="There are no data points to bind yet" />}
        columns={[
          {
            title: 'Data point',
            width: '22%',
            cell: (name) => (
              <Link to={linkTo({ kind: 'point', name })} className="mono">
                {name}
              </Link>
            ),
          },
          {
            title: 'Served by',
            width: 150,
            cell: (point) => (
              <Select
                aria-label={`Who serves ${point}`}
                none="The operator"
                options={Object.keys(devices)}
                value={own(bindings, point)?.device}
                onChange={(device) => put(point, device ? { ...own(bindings, point), device } : undefined)}
              />
            ),
          },
          { title: 'How', cell: settings },
          {
            title: 'Access',
            width: 110,
            cell: (name) => <span className="muted">{words(known.get(name)?.access ?? 'gone')}</span>,
          },
        ]}
      />
    </Panel>
  );
}

function Proposals({
  bench,
  point,
  device,
  take,
}: {
  bench: string;
  point: string;
  device: string;
  take(keys: Record<string, Literal>): void;
}): ReactNode {
  const candidates = useRead('propose_binding', { bench, point }).data?.proposals[0]?.candidates ?? [];
  return candidates
    .filter(({ row }) => row.device === device)
    .map(({ row: { device: _, ...keys }, note }, index) => (
      <button key={index} type="button" className="choice" onClick={() => take(keys)}>
        <code>Use {inWords(keys) || 'no settings'}</code>
        <span className="muted">{note}</span>
      </button>
    ));
}
