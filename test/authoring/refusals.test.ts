import { expect, test } from 'vitest';
import { inMemory } from '../support/memory.js';
import { BETWEEN } from './workspace.js';

test.each([
  ['read_step', {}],
  ['change_step_action', { does: { type: 'read', point: 'output_voltage', min: 3 } }],
  ['rename_step', { new_sentence: 'the output is fine' }],
  ['delete_step', {}],
])('%s, given a line, names the sentence instead of advising a new step', async (tool, args) => {
  const sentence = 'the output is between 3.25 and 3.35 V';
  await expect(inMemory().assistant(tool, { sentence, ...args })).rejects.toThrow(BETWEEN);
});

test('a plan names each forbidden step once', async () => {
  const steps = ['a', 'b'].map((sentence) => ({ kind: 'check', sentence, does: { type: 'wait', for: '1 s' } }));
  const { reasons } = await inMemory()
    .assistant('import_plan', { steps })
    .catch((error) => error);
  expect(reasons.map(({ code }) => code)).toEqual(['forbidden', 'forbidden']);
});
