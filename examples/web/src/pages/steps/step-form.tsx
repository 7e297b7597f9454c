import { type Does, type DoesOf, type Literal, STEP_KINDS, type Step } from '@benchchain/schema';
import type { ReactNode } from 'react';
import { AboutFields } from '../../editor/about-fields.js';
import { binder, type Editing } from '../../forms/bind.js';
import { Chips } from '../../forms/chips.js';
import { Checkbox, Field, Select, TextInput } from '../../forms/inputs.js';
import { LITERAL_COLUMN } from '../../forms/literal-input.js';
import { MapRows } from '../../forms/rows.js';
import { Panel } from '../../ui/page.js';
import { AskForm } from './ask.js';
import { PointActionForm } from './point-action.js';

const ACTIONS: { [Type in Does['type']]: [label: string, blank: Omit<DoesOf<Type>, 'type'>] } = {
  read: ['Reads a data point', { point: '' }],
  set: ['Sets a data point', { point: '', target: '' }],
  request: ['Sends a request', { point: '' }],
  collect: ['Collects what a point reports', { point: '', for: '' }],
  ask: ['Asks the operator', { text: '' }],
  serial: ['Takes the serial number', {}],
  wait: ['Waits', { for: '' }],
  blocks: ['Runs blocks', { file: '' }],
  script: ['Runs a script', { file: '' }],
};

export function StepForm(editing: Editing<Step>): ReactNode {
  const { does, sentence, unattended } = editing.value;
  const bind = binder(editing);
  const types = Object.keys(ACTIONS) as Does['type'][];
  const choose = (type: Does['type']): void => bind('does').onChange({ type, ...ACTIONS[type][1] } as Does);
  return (
    <>
      <Field label="Sentence" hint="Put {braces} around what each test case fills in, and use the same {name} below.">
        <TextInput
          required
          autoFocus={!sentence}
          placeholder="the output is between {low} and {high} V"
          {...bind('sentence')}
        />
      </Field>
      <AboutFields nameless {...editing}>
        <Field label="Kind">
          <Select options={STEP_KINDS} {...bind('kind')} />
        </Field>
      </AboutFields>
      <Panel
        title="What it does"
        actions={
          <div className="filters">
            <Select
              aria-label="What it does"
              options={types.map((type) => [type, ACTIONS[type][0]] as const)}
              value={does.type}
              onChange={choose}
            />
          </div>
        }
      >
        <Action value={does} onChange={bind('does').onChange} />
        {(does.type === 'ask' || unattended) && (
          <Checkbox
            label="In an unattended real run, this instruction may be confirmed by nobody"
            {...bind('unattended')}
          />
        )}
      </Panel>
    </>
  );
}

function Action({ value: does, onChange }: Editing<Does>): ReactNode {
  switch (does.type) {
    case 'ask':
      return <AskForm value={does} onChange={onChange} />;
    case 'wait':
      return (
        <Field label="For" hint="Takes no real time in a dry or simulated run.">
          <TextInput required placeholder="200 ms" {...binder({ value: does, onChange })('for')} />
        </Field>
      );
    case 'serial': {
      const bind = binder({ value: does, onChange });
      return (
        <div className="fields">
          <Field label="What the operator reads">
            <TextInput placeholder="Scan or type the serial number." {...bind('text')} />
          </Field>
          <Field label="Pattern that it must match">
            <TextInput mono placeholder="^SN[0-9]{6}$" {...bind('pattern')} />
          </Field>
        </div>
      );
    }
    case 'blocks':
    case 'script':
      return <CodeAction value={does} onChange={onChange} />;
    default:
      return <PointActionForm value={does} onChange={onChange} />;
  }
}

function CodeAction(editing: Editing<DoesOf<'blocks' | 'script'>>): ReactNode {
  const { value: does, onChange } = editing;
  const bind = binder(editing);
  return (
    <>
      <div className="fields">
        <Field
          label="File"
          hint={does.type === 'blocks' ? 'In local/blocks, without its ending.' : 'In local/scripts.'}
        >
          <TextInput required mono {...bind('file')} />
        </Field>
        {does.type === 'script' && (
          <Field label="Data points that it may reach">
            <Chips {...binder({ value: does, onChange })('points')} />
          </Field>
        )}
      </div>
      <div className="panel">
        <MapRows<Literal>
          noun="input"
          keyTitle="Input"
          value={does.with}
          onChange={bind('with').onChange}
          blank=""
          columns={[LITERAL_COLUMN]}
        />
      </div>
    </>
  );
}
