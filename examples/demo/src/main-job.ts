import { heading, showCall } from './narration.js';
import type { ScriptedClient } from './scripted-client.js';

export const PROCEDURE = '5 V regulator';

const POINTS = [
  { name: 'input_voltage', access: 'set', type: 'number', unit: 'V' },
  { name: 'load_current', access: 'set', type: 'number', unit: 'A' },
  { name: 'output_voltage', access: 'read', type: 'number', unit: 'V' },
  { name: 'output_ripple', access: 'read', type: 'number', unit: 'mV' },
];

const STEPS = [
  {
    kind: 'setup',
    sentence: 'the input is supplied with {voltage}',
    does: { type: 'set', point: 'input_voltage', target: '{voltage}' },
  },
  {
    kind: 'action',
    sentence: 'the load draws {current}',
    does: { type: 'set', point: 'load_current', target: '{current}' },
  },
  {
    kind: 'check',
    sentence: 'the output is {nominal} within {tolerance}',
    does: { type: 'read', point: 'output_voltage', nominal: '{nominal}', tolerance: '{tolerance}' },
  },
];

/** What the script answers, in order. The ripple is past its limit on purpose. */
const READINGS = ['5.02 V', '4.96 V', '63 mV'];

interface Status {
  question?: { id: string; text: string; accepts: { type: string } };
}

async function write(client: ScriptedClient): Promise<void> {
  heading('1. It writes a test');
  await client.call(
    'import_plan',
    { data_points: POINTS, steps: STEPS },
    { about: 'four data points and three steps' },
  );
  const byOpinion = { type: 'ask', text: 'Does the ripple look all right?', answer: 'yes_no' };
  await client.call(
    'create_step',
    { kind: 'check', sentence: 'the ripple is fine', does: byOpinion },
    { about: 'a check that asks the operator for a yes', refused: true },
  );
  const measured = { type: 'read', point: 'output_ripple', below: '{limit}' };
  await client.call(
    'create_step',
    { kind: 'check', sentence: 'the ripple is below {limit}', does: measured },
    { about: 'the same check on a data point' },
  );

  const procedure = PROCEDURE;
  await client.call('create_procedure', { name: procedure });
  const preparation = {
    before_each: [{ setup: 'the input is supplied with 12 V' }],
    after_procedure: [{ action: 'the load draws 0 A' }],
  };
  await client.call('set_preparation', { procedure, ...preparation });
  await client.call('create_test_case', {
    procedure,
    name: 'Output holds under load',
    steps: [{ action: 'the load draws <load>' }, { check: 'the output is 5 V within <tolerance>' }],
    variants: [
      { load: '100 mA', tolerance: '1%' },
      { load: '2 A', tolerance: '2%' },
    ],
  });
  const steps = [{ action: 'the load draws 2 A' }, { check: 'the ripple is below 50 mV' }];
  await client.call('create_test_case', { procedure, name: 'Ripple at full load', steps });
}

async function rehearse(client: ScriptedClient): Promise<void> {
  heading('3. It dry-runs it, answering for the bench');
  const readings = [...READINGS];
  showCall('start_dry_run', PROCEDURE);
  let { question } = await client.call<Status>('start_dry_run', { procedure: PROCEDURE }, { quiet: true });
  while (question) {
    const value = question.accepts.type === 'confirm' ? 'confirm' : readings.shift();
    showCall('answer_question', `${question.text.padEnd(30)} ${value}`);
    ({ question } = await client.call<Status>('answer_question', { question_id: question.id, value }, { quiet: true }));
  }
}

/** Write, check, dry-run, read the result. */
export async function doMainJob(client: ScriptedClient): Promise<void> {
  await write(client);
  heading('2. It checks it, and proves that each check can fail');
  await client.call('check_procedure', { procedure: PROCEDURE });
  await client.call('prove_checks', { procedure: PROCEDURE });
  await rehearse(client);
  heading('4. It reads the result');
  await client.call('explain_run', {});
}
