import { type Procedure, plural, type TestCase } from '@benchchain/schema';
import type { ReactNode } from 'react';
import { AboutFields } from '../../editor/about-fields.js';
import { type FormProps, findingsIn } from '../../editor/definition-form.js';
import { Lines } from '../../editor/lines.js';
import { asText, binder } from '../../forms/bind.js';
import { Chips } from '../../forms/chips.js';
import { Field, TextInput } from '../../forms/inputs.js';
import { Folded, Panel } from '../../ui/page.js';
import { Variants } from './variants.js';

export function CaseForm({ findings, ...editing }: FormProps<TestCase>): ReactNode {
  const { value, onChange } = editing;
  const bind = binder(editing);
  const around = (list: 'before' | 'after', title: string, hint: string): ReactNode => (
    <Folded
      title={title}
      hint={value[list] ? plural(value[list].length, 'line') : hint}
      open={value[list] !== undefined}
      flush
    >
      <Lines label={title} {...bind(list)} findingsAt={findingsIn(findings, list)} />
    </Folded>
  );
  return (
    <>
      <AboutFields {...editing}>
        <Field label="Covers requirements">
          <Chips {...bind('covers')} />
        </Field>
      </AboutFields>
      {around('before', 'Preparation', 'None of its own')}
      <Panel title="Steps" hint="Enter adds a line. Tab goes to the next value." flush>
        <Lines
          label="Steps"
          value={value.steps}
          onChange={(steps) => onChange({ ...value, steps })}
          findingsAt={findingsIn(findings, 'steps')}
        />
      </Panel>
      <Variants {...editing} />
      {around('after', 'Clean-up', 'None of its own')}
      <Folded
        title="Retries and redaction"
        hint={value.from && `Imported from ${value.from.source}`}
        open={Boolean(value.retries ?? value.sensitive)}
      >
        <div className="fields">
          <Field label="Retries" hint="Every attempt stays on record.">
            <TextInput inputMode="numeric" placeholder="0" {...asText(bind('retries'))} />
          </Field>
          <Field label="Columns to hide in reports">
            <Chips suggestions={Object.keys(value.variants?.[0] ?? {})} {...bind('sensitive')} />
          </Field>
        </div>
      </Folded>
    </>
  );
}

const PHASES = [
  ['before_procedure', 'Before the procedure', 'Once. If it does not succeed, no case runs.'],
  ['before_each', 'Before each case', 'And before each row of its variants.'],
  ['after_procedure', 'Clean-up', 'Always runs, also after a failure or a cancel.'],
] as const;

export function ProcedureForm({ findings, ...editing }: FormProps<Procedure>): ReactNode {
  return (
    <>
      <AboutFields {...editing} />
      {PHASES.map(([phase, title, hint]) => (
        <Panel key={phase} title={title} hint={hint} flush>
          <Lines label={title} {...binder(editing)(phase)} findingsAt={findingsIn(findings, phase)} />
        </Panel>
      ))}
    </>
  );
}
