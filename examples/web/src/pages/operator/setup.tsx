import type { RunRequest } from '@benchchain/operations';
import type { ReactNode } from 'react';
import { ALL } from '../../api/client.js';
import { useRead } from '../../api/reads.js';
import { useNames } from '../../editor/names.js';
import { binder, type Editing } from '../../forms/bind.js';
import { Checkbox, Field, Select, TextInput } from '../../forms/inputs.js';
import { Panel } from '../../ui/page.js';

export interface Setup
  extends Pick<RunRequest, 'bench' | 'operator' | 'part' | 'release' | 'stop_on_failure' | 'allow_remote_answers'> {
  /** Such as `suite:Smoke`. */
  what?: string;
}

export function requestOf({ what = '', ...options }: Setup): RunRequest {
  const [, kind, name = ''] = /^(\w+):(.*)$/s.exec(what) ?? [];
  return { ...options, ...(kind === 'procedure' ? { procedures: [name] } : kind && { [kind]: name }) };
}

export function SetupForm(editing: Editing<Setup>): ReactNode {
  const bind = binder(editing);
  const benches = useRead('list_benches', ALL).data?.benches ?? [];
  const parts = useNames('part');
  const choices = Object.entries({
    procedure: useNames('procedure'),
    suite: useNames('suite'),
    plan: useNames('plan'),
  }).flatMap(([kind, names]) =>
    names.map((name) => [`${kind}:${name}`, kind === 'procedure' ? name : `${name} (${kind})`] as const),
  );
  return (
    <Panel title="Set-up" hint="Kept for the next unit.">
      <div className="fields">
        <Field label="Run">
          <Select none="Every procedure" options={choices} {...bind('what')} />
        </Field>
        <Field label="Bench">
          <Select
            none="None: by hand"
            options={benches.map(
              ({ name, mode, ready }) => [name, `${name} (${mode}${ready ? '' : ', not ready'})`] as const,
            )}
            {...bind('bench')}
          />
        </Field>
        {(parts.length > 0 || editing.value.part) && (
          <Field label="Part">
            <Select none="None" options={parts} {...bind('part')} />
          </Field>
        )}
        <Field label="Operator">
          <TextInput {...bind('operator')} />
        </Field>
        <Field label="Release">
          <TextInput {...bind('release')} />
        </Field>
      </div>
      <div className="row wrap" style={{ columnGap: 24 }}>
        <Checkbox label="Stop at the first failure" {...bind('stop_on_failure')} />
        <Checkbox label="Let prompts be answered remotely" {...bind('allow_remote_answers')} />
      </div>
    </Panel>
  );
}
