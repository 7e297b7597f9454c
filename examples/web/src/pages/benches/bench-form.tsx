import type { Bench, Device, Literal } from '@benchchain/schema';
import type { ReactNode } from 'react';
import { ALL } from '../../api/client.js';
import { useRead } from '../../api/reads.js';
import { AboutFields } from '../../editor/about-fields.js';
import { binder, type Editing } from '../../forms/bind.js';
import { Select } from '../../forms/inputs.js';
import { LiteralInput } from '../../forms/literal-input.js';
import { MapRows, Rows, textColumn } from '../../forms/rows.js';
import { Panel } from '../../ui/page.js';
import { Bindings } from './bindings.js';
import { Settings } from './settings.js';

type Ceiling = NonNullable<Bench['ceilings']>[string];
type SafeStep = { point: string; target: Literal };

export function BenchForm(editing: Editing<Bench>): ReactNode {
  const bind = binder(editing);
  const drivers = useRead('list_drivers', {}).data?.drivers ?? [];
  const points = useRead('list_data_points', ALL).data?.data_points ?? [];
  const settable = points.filter(({ access }) => access.startsWith('set')).map(({ name }) => name);
  return (
    <>
      <AboutFields {...editing} />
      <Panel title="Devices" flush>
        <MapRows<Device>
          noun="device"
          keyTitle="Device"
          {...bind('devices')}
          blank={{ driver: 'sim' }}
          columns={[
            {
              title: 'Driver',
              width: 150,
              input: (row, label) => (
                <Select
                  aria-label={label}
                  options={drivers.map(({ name }) => name)}
                  value={row.value.driver}
                  onChange={(driver) => row.onChange({ ...row.value, driver })}
                />
              ),
            },
            {
              title: 'Settings',
              input({ value: { driver, ...settings }, onChange }, label) {
                const known = drivers.find(({ name }) => name === driver);
                return (
                  <Settings
                    title={label}
                    about={known?.description}
                    keys={known?.device_keys}
                    value={settings}
                    onChange={(next) => onChange({ driver, ...next })}
                  />
                );
              },
            },
          ]}
        />
      </Panel>
      <Bindings bench={editing.value} points={points} drivers={drivers} onChange={bind('bindings').onChange} />
      <div className="columns">
        <Panel title="Ceilings" hint="A set outside these is refused." flush>
          <MapRows<Ceiling>
            noun="ceiling"
            keyTitle="Data point"
            keyWidth="45%"
            keys={settable}
            {...bind('ceilings')}
            blank={{}}
            columns={[textColumn('Lowest', 'min'), textColumn('Highest', 'max')]}
          />
        </Panel>
        <Panel title="Safe state" hint="Set in this order after every run." flush>
          <Rows<SafeStep>
            noun="target"
            {...bind('safe_state')}
            blank={{ point: '', target: '' }}
            columns={[
              {
                title: 'Data point',
                input: (row, label) => (
                  <Select required aria-label={label} none="Choose…" options={settable} {...binder(row)('point')} />
                ),
              },
              {
                title: 'Target',
                input: ({ value, onChange }, label) => (
                  <LiteralInput
                    label={label}
                    value={value.target}
                    onChange={(target) => onChange({ ...value, target })}
                  />
                ),
              },
            ]}
          />
        </Panel>
      </div>
    </>
  );
}
