import { type ReactNode, useState } from 'react';
import { ALL } from '../../api/client.js';
import type { Args } from '../../api/operations.js';
import { useRead } from '../../api/reads.js';
import { binder } from '../../forms/bind.js';
import { Field, TextInput } from '../../forms/inputs.js';
import { Badge, OutcomeBadge } from '../../ui/badge.js';
import { RunLink } from '../../ui/cells.js';
import { percent } from '../../ui/format.js';
import { Loaded } from '../../ui/loaded.js';
import { Notice } from '../../ui/notice.js';
import { useSettled } from '../../ui/settled.js';
import { Table } from '../../ui/table.js';

/** Judges the recorded readings again under limits that are typed here. It changes nothing. */
export function OtherLimits({ scope, unit }: { scope: Args<'replay_limits'>; unit?: string }): ReactNode {
  const [limits, setLimits] = useState<{ min?: string; max?: string }>({});
  const bind = binder({ value: limits, onChange: setLimits });
  const read = useRead('replay_limits', { ...scope, ...useSettled(limits), ...ALL });
  const inUnit = unit ? ` in ${unit}` : '';
  return (
    <>
      <div className="fields">
        <Field label={`Lower limit${inUnit}`}>
          <TextInput mono placeholder="As today" {...bind('min')} />
        </Field>
        <Field label={`Upper limit${inUnit}`}>
          <TextInput mono placeholder="As today" {...bind('max')} />
        </Field>
      </div>
      <Loaded read={read}>
        {({ summary, changed, yield_recorded, yield_replayed }) => (
          <>
            <Notice tone={changed.length > 0 ? 'warn' : 'info'}>
              {summary}.
              {yield_recorded !== null &&
                ` First-pass yield would be ${percent(yield_replayed)}; it was ${percent(yield_recorded)}.`}
            </Notice>
            {changed.length > 0 && (
              <Table
                label="Units that would be judged differently"
                rows={changed}
                columns={[
                  { title: 'Unit', cell: (item) => <RunLink {...item} /> },
                  { title: 'Was', cell: ({ was }) => <OutcomeBadge outcome={was} mode={scope.mode} /> },
                  { title: 'Would be', cell: ({ now }) => <Badge tone="plain">{now}</Badge> },
                  { title: 'Because of', width: '50%', cell: ({ readings }) => readings.join('; ') },
                ]}
              />
            )}
          </>
        )}
      </Loaded>
    </>
  );
}
