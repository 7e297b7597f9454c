import {
  answerQuestion,
  type Context,
  callOperation,
  createTestCase,
  createWorkbench,
  memoryStore,
  startDryRun,
  stopOwnedRuns,
} from '@benchchain/operations';

const FILES = {
  'points/power.yaml': '- { name: output_voltage, access: read, type: number, unit: V }',
  'steps/power.yaml': `
- kind: check
  sentence: the output is {nominal} within {tolerance}
  does: { type: read, point: output_voltage, nominal: "{nominal}", tolerance: "{tolerance}" }`,
  'procedures/smoke.yaml': 'name: Smoke',
};

/** Writes a test case of one check, dry-runs it with one reading, and gives the verdict in words. */
export async function rehearse(sentence: string, reading: string): Promise<string> {
  const context: Context = {
    ...createWorkbench({ store: memoryStore(FILES) }),
    actor: { kind: 'person', name: 'visitor', role: 'author', channel: 'sdk' },
  };
  await callOperation(createTestCase, { procedure: 'Smoke', name: 'Output', steps: [{ check: sentence }] }, context);
  const { fields, text } = await callOperation(startDryRun, { procedure: 'Smoke' }, context);
  if (!fields.question) return text;
  try {
    return (await callOperation(answerQuestion, { question_id: fields.question.id, value: reading }, context)).text;
  } finally {
    // A reading that was refused leaves the run waiting.
    await stopOwnedRuns(context, 'the rehearsal is over');
  }
}
