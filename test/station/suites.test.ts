import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { converter, filesOf, scratch } from '../support/workspaces.js';
import { connectOverHttp, needSignals, runExample, serve } from './support.js';

const suite = 'Nightly 3.3 V/5%';
const workspace = () =>
  converter({
    'suites/nightly.yaml': `name: ${suite}\ncases: [{ procedure: End of line }]\n`,
    'benches/sagging.yaml': filesOf()
      ['benches/simulated.yaml'].replace('name: simulated', 'name: sagging')
      .replace('3.305', '3.1'),
  });

test('a token has five suite runs in progress, over REST and MCP together', async (context) => {
  needSignals(context);
  const { mcp, person, holder, child, ended } = await serve(workspace());
  const [ci, other] = [await holder('ci', 'tester', { pipeline: true }), await holder('other', 'tester')];
  const assistant = await connectOverHttp(mcp, ci.secret);
  const args = { suite, bench: 'simulated' };
  // Its unanswered question keeps the others waiting.
  await person.ok('start_run', { dry: true });

  const first = await assistant.ok('run_suite', args);
  const answers = await Promise.all(Array.from({ length: 7 }, () => ci.call('run_suite', args)));
  expect(answers.map(({ status }) => status).sort()).toEqual([200, 200, 200, 200, 429, 429, 429]);
  expect(await assistant.refused('run_suite', { ...args, release: '2' })).toContain('429');
  expect((await other.call('run_suite', args)).status).toBe(200);

  await assistant.ok('cancel_run', { run_id: first.run_id });
  expect((await ci.call('run_suite', args)).status).toBe(200);
  child.kill('SIGTERM');
  expect((await ended).code).toBe(0);
});

test("over MCP even a pipeline's token starts no real run", async () => {
  const { mcp, holder } = await serve(workspace());
  const assistant = await connectOverHttp(mcp, (await holder('ci', 'tester', { pipeline: true })).secret);
  expect(await assistant.refused('run_suite', { suite, bench: 'line-1' })).toContain('real');
  expect(await assistant.refused('start_run')).toContain('There is no tool');
});

test('the pipeline example exits by the outcome and saves the report', async () => {
  const { address, holder } = await serve(workspace());
  const ci = await holder('ci', 'tester', { pipeline: true });
  const junit = join(scratch(), 'results.xml');
  const pipeline = (name, bench, token = ci.secret) =>
    runExample('pipeline', ['--suite', name, '--bench', bench, '--serial', 'BK000001', '--junit', junit], {
      BENCHCHAIN_URL: address,
      BENCHCHAIN_TOKEN: token,
    });

  expect(await pipeline(suite, 'simulated')).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('(simulated): passed'),
  });
  expect(readFileSync(junit, 'utf8')).toContain('failures="0"');
  const failed = await pipeline(suite, 'sagging');
  expect(failed).toMatchObject({ code: 1, stdout: expect.stringContaining('(simulated): failed') });
  expect(readFileSync(junit, 'utf8')).toContain('<failure');
  expect(await pipeline('Weekly', 'simulated')).toMatchObject({ code: 2, stderr: expect.stringContaining('404') });
  expect(await pipeline(suite, 'simulated', 'x')).toMatchObject({ code: 2, stderr: expect.stringContaining('401') });

  const [, id] = /Run (\S+)/.exec(failed.stdout);
  const context = await ci.request('GET', `/api/runs/${id}/failure-context`);
  expect([context.status, JSON.stringify(context.body)]).toEqual([200, expect.stringContaining('3.1')]);
  expect((await ci.request('GET', '/api/suites?limit=1')).body.suites).toMatchObject([{ name: suite }]);
});
