import { type CaseSelector, type Suite, SuiteStatus } from '@benchchain/schema';
import { Layers } from 'lucide-react';
import type { ReactNode } from 'react';
import { ALL, call } from '../../api/client.js';
import { useRead } from '../../api/reads.js';
import { AboutFields } from '../../editor/about-fields.js';
import { DeleteButton } from '../../editor/actions.js';
import { Collection } from '../../editor/collection.js';
import { DefinitionPage } from '../../editor/definition-page.js';
import { useNames } from '../../editor/names.js';
import { useTags } from '../../editor/tags.js';
import { binder, type Editing } from '../../forms/bind.js';
import { Chips } from '../../forms/chips.js';
import { Field, Select } from '../../forms/inputs.js';
import { Rows } from '../../forms/rows.js';
import { Badge, ModeBadge, OutcomeBadge } from '../../ui/badge.js';
import { RunLink } from '../../ui/cells.js';
import { PATHS } from '../../ui/links.js';
import { useLocation } from '../../ui/location.js';
import { Panel } from '../../ui/page.js';
import { RunButton } from '../operator/run-button.js';
import { RunList } from '../runs/run-list.js';

export function CaseCount({ case_count, problem }: { case_count: number; problem?: string }): ReactNode {
  return problem ? (
    <span className="toned" data-tone="bad">
      {problem}
    </span>
  ) : (
    case_count
  );
}

export function SuitesPage(): ReactNode {
  return (
    <Collection
      kind="suite"
      title="Suites"
      icon={Layers}
      about="A selection of test cases, by name or by tag, that run together."
      read={useRead('list_suites', ALL)}
      items={(list) => list.suites}
      columns={[
        {
          title: 'Status',
          cell: ({ status }) => <Badge tone={status === 'active' ? 'info' : 'plain'}>{status}</Badge>,
        },
        { title: 'Test cases', cell: (suite) => <CaseCount {...suite} /> },
        {
          title: 'Last run',
          cell: ({ last_run: run }) =>
            run && (
              <>
                <OutcomeBadge outcome={run.outcome} mode={run.mode} /> <ModeBadge mode={run.mode} />{' '}
                <RunLink run_id={run.run_id} at={run.started_at} />
              </>
            ),
        },
      ]}
    >
      <DefinitionPage
        kind="suite"
        name={useLocation().params.name}
        form={SuiteForm}
        blank={{ name: '' }}
        tabs={(form, suite) => [form, { id: 'runs', label: 'Runs', content: <RunList filter={{ suite }} /> }]}
        actions={(name) => (
          <>
            <DeleteButton name={name} remove={() => call('delete_suite', { name })} backTo={PATHS.suite} />
            <RunButton kind="suite" name={name} />
          </>
        )}
      />
    </Collection>
  );
}

function SuiteForm(editing: Editing<Suite>): ReactNode {
  const bind = binder(editing);
  const procedures = useNames('procedure');
  return (
    <>
      <AboutFields {...editing}>
        <Field label="Status">
          <Select options={SuiteStatus.options} {...bind('status')} value={editing.value.status ?? 'active'} />
        </Field>
      </AboutFields>
      <Field label="Every test case with one of these tags">
        <Chips suggestions={useTags().map(({ name }) => name)} {...bind('with_tags')} />
      </Field>
      <Panel title="And these by name" flush>
        <Rows<CaseSelector>
          noun="selection"
          {...bind('cases')}
          blank={{ procedure: '' }}
          columns={[
            {
              title: 'Procedure',
              width: '40%',
              input: ({ value, onChange }, label) => (
                <Select
                  required
                  aria-label={label}
                  none="Choose…"
                  options={procedures}
                  value={value.procedure}
                  onChange={(procedure) => onChange({ procedure })}
                />
              ),
            },
            { title: 'Test case', input: (row, label) => <CaseChoice {...row} label={label} /> },
          ]}
        />
      </Panel>
    </>
  );
}

function CaseChoice({ label, ...editing }: Editing<CaseSelector> & { label: string }): ReactNode {
  const { procedure } = editing.value;
  const cases = useRead('list_test_cases', { procedure, ...ALL }, { enabled: procedure !== '' }).data?.cases ?? [];
  return (
    <Select
      aria-label={label}
      none="All of them"
      options={cases.map(({ name }) => name)}
      {...binder(editing)('name')}
    />
  );
}
