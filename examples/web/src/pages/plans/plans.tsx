import type { Plan } from '@benchchain/schema';
import { ClipboardCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { ALL, call } from '../../api/client.js';
import { act, useRead } from '../../api/reads.js';
import { AboutFields } from '../../editor/about-fields.js';
import { DeleteButton } from '../../editor/actions.js';
import { Collection } from '../../editor/collection.js';
import { DefinitionPage } from '../../editor/definition-page.js';
import { useNames } from '../../editor/names.js';
import { binder, type Editing } from '../../forms/bind.js';
import { Checkbox, Field, TextInput } from '../../forms/inputs.js';
import { Badge } from '../../ui/badge.js';
import { AskButton } from '../../ui/dialog.js';
import { PATHS } from '../../ui/links.js';
import { Link, useLocation } from '../../ui/location.js';
import { Panel } from '../../ui/page.js';
import { RunButton } from '../operator/run-button.js';
import { Progress } from './progress.js';
import { CaseCount } from './suites.js';

export function PlansPage(): ReactNode {
  return (
    <Collection
      kind="plan"
      title="Plans"
      icon={ClipboardCheck}
      about="Suites that must pass on real units, worked through in cycles."
      read={useRead('list_plans', ALL)}
      items={(list) => list.plans}
      columns={[
        { title: 'Suites', cell: ({ suites }) => suites.join(', ') },
        { title: 'Test cases', cell: (plan) => <CaseCount {...plan} /> },
        {
          title: 'Latest cycle',
          cell: ({ cycles }) =>
            cycles.slice(-1).map(({ name, closed }) => (
              <span key={name}>
                {name} <Badge tone={closed ? 'plain' : 'info'}>{closed ? 'closed' : 'open'}</Badge>
              </span>
            )),
        },
      ]}
    >
      <DefinitionPage
        kind="plan"
        name={useLocation().params.name}
        form={PlanForm}
        blank={{ name: '' }}
        tabs={(form, plan) => [{ id: 'progress', label: 'Progress', content: <Progress plan={plan} /> }, form]}
        actions={(name, plan) => (
          <>
            <DeleteButton name={name} remove={() => call('delete_plan', { name })} backTo={PATHS.plan} />
            <CycleButton {...plan} />
            <RunButton kind="plan" name={name} />
          </>
        )}
      />
    </Collection>
  );
}

function CycleButton({ name: plan, cycles = [] }: Plan): ReactNode {
  const open = cycles.find(({ closed }) => !closed);
  return open ? (
    <AskButton label="Close the cycle" title={`Close ${open.name}?`} onSubmit={() => act('close_plan_cycle', { plan })}>
      <p>How its test cases stand now is recorded. Later runs do not count towards it.</p>
    </AskButton>
  ) : (
    <AskButton
      label="Start a cycle"
      title="Start a cycle"
      submit="Start"
      onSubmit={(text) => act('start_plan_cycle', { plan, name: text('name').trim() || undefined })}
    >
      <Field label="Name" hint="Only real runs from now on count towards it.">
        <TextInput name="name" placeholder={`Cycle ${cycles.length + 1}`} />
      </Field>
    </AskButton>
  );
}

function PlanForm(editing: Editing<Plan>): ReactNode {
  const { value: chosen = [], onChange } = binder(editing)('suites');
  const suites = [...new Set([...useNames('suite'), ...chosen])];
  return (
    <>
      <AboutFields {...editing} />
      <Panel title="Suites">
        <div>
          {suites.length === 0 && (
            <p className="muted">
              There are none yet. <Link to={PATHS.suite}>Create a suite</Link> first.
            </p>
          )}
          {suites.map((suite) => (
            <Checkbox
              key={suite}
              label={suite}
              value={chosen.includes(suite)}
              onChange={(on) => onChange(on ? [...chosen, suite] : chosen.filter((other) => other !== suite))}
            />
          ))}
        </div>
      </Panel>
    </>
  );
}
