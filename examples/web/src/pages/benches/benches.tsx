import { isSimulated } from '@benchchain/schema';
import { Cable } from 'lucide-react';
import type { ReactNode } from 'react';
import { ALL, call } from '../../api/client.js';
import { useRead } from '../../api/reads.js';
import { DeleteButton } from '../../editor/actions.js';
import { Collection } from '../../editor/collection.js';
import { DefinitionPage } from '../../editor/definition-page.js';
import { Badge, ModeBadge } from '../../ui/badge.js';
import { PATHS } from '../../ui/links.js';
import { useLocation } from '../../ui/location.js';
import { BenchForm } from './bench-form.js';
import { Commissioning } from './commissioning.js';
import { TryReadings } from './try-readings.js';

const COMMISSIONING = {
  never: 'Not commissioned',
  void: 'Changed since it was signed',
  commissioned: 'Not ready',
  not_needed: 'Not ready',
};

export function BenchesPage(): ReactNode {
  const { name } = useLocation().params;
  return (
    <Collection
      kind="bench"
      title="Benches"
      icon={Cable}
      about="A bench binds data points to devices. Binding one changes no test case."
      read={useRead('list_benches', ALL)}
      items={(list) => list.benches}
      columns={[
        { title: 'Mode', cell: ({ mode }) => <ModeBadge mode={mode} /> },
        {
          title: 'State',
          cell: ({ ready, commissioning, obstacles }) => (
            <span title={obstacles.join('\n')}>
              {ready ? <Badge tone="info">Ready</Badge> : <Badge tone="warn">{COMMISSIONING[commissioning]}</Badge>}
            </span>
          ),
        },
        {
          title: 'Devices',
          cell: ({ devices }) => devices.map((device) => `${device.name} (${device.driver})`).join(', '),
        },
        { title: 'Points bound', cell: ({ bound_points }) => bound_points },
      ]}
    >
      <DefinitionPage
        kind="bench"
        name={name}
        form={BenchForm}
        blank={{ name: '' }}
        above={(bench) => !isSimulated(bench) && <Commissioning bench={bench.name} />}
        tabs={(form, bench) => [form, { id: 'try', label: 'Try a reading', content: <TryReadings bench={bench} /> }]}
        actions={(own) => (
          <DeleteButton
            name={own}
            remove={() => call('delete_definition', { kind: 'bench', name: own })}
            backTo={PATHS.bench}
          />
        )}
      />
    </Collection>
  );
}
