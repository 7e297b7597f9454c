import { Validator } from '@seriousme/openapi-schema-validator';
import { expect, test } from 'vitest';
import { converter } from '../support/workspaces.js';
import { serve, stationInMemory } from './support.js';

test.each([
  [400, 'create_procedure', '{"name": ', 'The body is not JSON'],
  [400, 'create_procedure', '["Burn-in"]', 'must be a JSON object'],
  [400, 'create_procedure', { nmae: 'Burn-in' }, 'Did you mean "name"?'],
  [404, 'create_procedur', {}, 'Did you mean "create_procedure"?'],
  [404, 'check_procedure', { procedure: 'Burn-in' }, 'Burn-in'],
  [409, 'create_procedure', { name: 'End of line' }, 'End of line'],
])('%i for %s with %j', async (status, name, body, words) => {
  const { person } = await stationInMemory();
  const answer = await person.call(name, body);
  expect(answer).toMatchObject({ status, body: { error: expect.stringContaining(words) } });
  expect(answer.body.reasons[0].code).toBeTypeOf('string');
});

test('a body that an editor saved with a byte order mark is read', async () => {
  const { person } = await stationInMemory();
  expect((await person.call('create_procedure', '\ufeff{"name": "Burn-in"}\r\n')).status).toBe(200);
});

test("a real run's prompt is read and answered remotely, with a status for each outcome", async () => {
  const { person, holder } = await stationInMemory();
  const remote = await holder('office', 'tester');
  const { run_id } = await person.ok('start_run', { allow_remote_answers: true });
  const path = `/api/testexecution/${run_id}/prompt`;
  const answer = async (body, to = path) => {
    const { status, body: fields } = await remote.request('POST', `${to}/answer`, body);
    return [status, fields.outcome];
  };
  await person.ok('watch_run', { wait_seconds: 20 });

  const { status, body: prompt } = await remote.request('GET', path);
  expect([status, prompt.stepName]).toEqual([200, 'the unit is identified']);
  expect((await remote.request('GET', '/api/testexecution/prompts')).body).toMatchObject({ count: 1 });
  expect((await remote.request('GET', '/api/testexecution/other/prompt')).status).toBe(204);

  const button = prompt.buttons[0].name;
  const good = { stepExecutionId: prompt.promptId, button, inputValue: 'BK000001', respondedBy: null, source: 'Mcp' };
  expect(await answer({ ...good, button: 'Perhaps' })).toEqual([400, 'UnknownButton']);
  expect(await answer({ button })).toEqual([400, 'InputRequired']);
  expect(await answer(good, '/api/testexecution/other/prompt')).toEqual([404, 'NoPendingPrompt']);
  expect(await answer(good)).toEqual([200, 'Accepted']);
  await person.ok('watch_run', { wait_seconds: 20 });
  expect(await answer(good)).toEqual([409, 'StalePrompt']);
  expect((await remote.call('answer_prompt', { executionId: run_id, button: 'Perhaps' })).status).toBe(400);
});

test("only a pipeline's token starts a real run, and nobody remote answers it unasked", async () => {
  const { person, holder } = await stationInMemory();
  const [editor, ci] = [await holder('editor', 'author'), await holder('ci', 'tester', { pipeline: true })];
  const reader = await holder('dashboard', 'viewer', { pipeline: true });
  for (const caller of [editor, reader]) expect((await caller.call('start_run')).status).toBe(403);
  const { run_id } = await ci.ok('start_run', { serial: 'BK000001' });
  const { run } = await person.ok('watch_run', { wait_seconds: 20 });
  expect(run).toMatchObject({ id: run_id, mode: 'real', started_by: { kind: 'pipeline', name: 'ci' } });
  const button = run.question.buttons[0].name;
  expect((await ci.request('POST', `/api/testexecution/${run_id}/prompt/answer`, { button })).status).toBe(403);
});

test('the OpenAPI document is valid, and lists what its reader may call', async () => {
  const { person, holder } = await serve(converter());
  const documentOf = async (caller) => (await caller.request('GET', '/api/openapi.json')).body;
  const [whole, viewers] = [await documentOf(person), await documentOf(await holder('reader', 'viewer'))];
  expect(await new Validator().validate(whole)).toEqual({ valid: true });
  const { schema } = whole.paths['/api/operations/create_token'].post.requestBody.content['application/json'];
  expect(schema.required).toEqual(['name', 'role']);
  expect(viewers.paths['/api/testexecution/{executionId}/prompt'].get.responses).toHaveProperty('204');
  for (const name of ['create_token', 'create_step', 'start_dry_run'])
    expect(viewers.paths).not.toHaveProperty([`/api/operations/${name}`]);
});
