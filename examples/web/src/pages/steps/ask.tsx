import { Button, type DoesOf, hasCriteria, type ValueType } from '@benchchain/schema';
import type { ReactNode } from 'react';
import { binder, type Editing, optionalBinder } from '../../forms/bind.js';
import { Chips } from '../../forms/chips.js';
import { Checkbox, Field, Select, TextArea, TextInput } from '../../forms/inputs.js';
import { Rows, textColumn } from '../../forms/rows.js';
import { Folded } from '../../ui/page.js';
import { CriteriaForm } from './criteria.js';

type Ask = DoesOf<'ask'>;

const ANSWERS: [NonNullable<Ask['answer']>, string][] = [
  ['confirm', 'A confirmation'],
  ['yes_no', 'Yes or no'],
  ['number', 'A number'],
  ['text', 'Text'],
  ['choice', 'One of several'],
];

export function AskForm(editing: Editing<Ask>): ReactNode {
  const { value: ask } = editing;
  const { answer = 'confirm', unit } = ask;
  const bind = binder(editing);
  const bindInput = optionalBinder<NonNullable<Ask['input']>>(bind('input'));
  const typed = answer !== 'confirm' && answer !== 'yes_no';
  const type: ValueType =
    answer === 'number' ? { type: 'number', unit } : { type: answer === 'yes_no' ? 'boolean' : 'text' };
  const text = (label: string, binding: ReturnType<typeof bindInput<'min'>>, placeholder?: string): ReactNode => (
    <Field label={label}>
      <TextInput placeholder={placeholder} {...binding} />
    </Field>
  );
  return (
    <>
      <Field label="What the operator reads">
        <TextArea required {...bind('text')} />
      </Field>
      <div className="fields">
        {text('Title', bind('title'))}
        <Field label="Answer">
          <Select options={ANSWERS} {...bind('answer')} value={answer} />
        </Field>
        {(answer === 'number' || unit) && text('Unit', bind('unit'))}
        {(answer === 'choice' || ask.options) && (
          <Field label="Choices">
            <Chips {...bind('options')} />
          </Field>
        )}
      </div>
      {(answer !== 'confirm' || hasCriteria(ask)) && (
        <CriteriaForm type={type} value={ask} onChange={(next) => editing.onChange(next as Ask)} />
      )}
      <Folded title="Buttons, input and time-out" open={Boolean(ask.buttons ?? ask.input ?? ask.timeout ?? ask.video)}>
        {(typed || ask.input) && (
          <div className="fields">
            {text('Starts with', bindInput('default'))}
            {text('Lowest it takes', bindInput('min'))}
            {text('Highest it takes', bindInput('max'))}
            <Checkbox
              label="May be left empty"
              value={ask.input?.required === false}
              onChange={(empty) => bind('input').onChange({ ...ask.input, required: empty ? false : undefined })}
            />
          </div>
        )}
        <div className="panel">
          <Rows<Button>
            noun="button"
            {...bind('buttons')}
            blank={{ name: '', action: 'Continue' }}
            columns={[
              textColumn('Name', 'name'),
              {
                title: 'Action',
                input: (row, label) => (
                  <Select aria-label={label} options={Button.shape.action.options} {...binder(row)('action')} />
                ),
              },
            ]}
          />
        </div>
        <div className="fields">
          {text('Button that Enter presses', bind('default_button'))}
          {text('Press it after', bind('timeout'), '30 s')}
          {text('Video', bind('video'), 'local/pictures/clamp.mp4')}
        </div>
      </Folded>
    </>
  );
}
