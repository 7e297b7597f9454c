import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cli, start } from '../support/cli.js';
import { converter, writeFiles } from '../support/workspaces.js';
import { connectOverHttp, eventsOf, needSignals, serve } from './support.js';

test('serve prints its address, keeps the secret for its owner, and refuses a port that is taken', async (context) => {
  needSignals(context);
  const workspace = converter();
  const { child, output, ended } = start(workspace, ['serve', '--port', '0']);
  await expect.poll(() => output.stdout, { timeout: 30_000 }).toContain('/api/mcp');
  const [address, port] = /http:\/\/127\.0\.0\.1:(\d+)/.exec(output.stdout);
  const file = join(workspace, `.benchchain/window-${port}.json`);
  expect(output.stdout).toContain(`${address}/#secret=${JSON.parse(readFileSync(file, 'utf8')).secret}`);
  expect(statSync(file).mode & 0o777).toBe(0o600);

  const [taken, nonsense] = await Promise.all(
    [port, 'http'].map((given) => cli(workspace, ['serve', '--port', given])),
  );
  expect(taken).toMatchObject({ code: 2, stderr: expect.stringContaining(`Port ${port} is taken`) });
  expect(nonsense).toMatchObject({ code: 2, stderr: expect.stringContaining('must be a number') });

  child.kill('SIGINT');
  expect((await ended).code).toBe(0);
  expect(existsSync(file)).toBe(false);
});

test('events tell of a hand edit, of another process and of a run, and end with their token', async () => {
  const workspace = converter();
  const { address, person, holder } = await serve(workspace);
  const viewer = await holder('wall display', 'viewer');
  const events = await eventsOf(address, viewer.secret);

  writeFiles(workspace, { 'procedures/new.yaml': 'name: New\n' });
  await events.until('definitions');
  await cli(workspace, ['token', 'create', 'other', '--role', 'viewer']);
  await events.until('state');
  await person.ok('start_run', { dry: true });
  await events.until('run');

  await person.ok('revoke_token', { name: 'wall display' });
  await expect(events.until('definitions')).rejects.toThrow('ended');
});

test("a signal stops the server's run, and the pages stay up until its clean-up is done", async (context) => {
  needSignals(context);
  const workspace = converter();
  const { child, output, ended, person } = await serve(workspace, ['--operator', 'night shift']);
  const question = async () => (await person.ok('watch_run', { wait_seconds: 20 })).run.question;
  const { run_id } = await person.ok('start_run', { serial: 'BK000001' });
  expect((await question()).text).toContain('Clamp');

  child.kill('SIGTERM');
  await expect.poll(() => output.stderr, { timeout: 30_000 }).toContain('Stopping the run');
  child.kill('SIGTERM');
  for (const point of ['load_current', 'input_voltage']) {
    await expect.poll(async () => (await question()).point, { timeout: 30_000 }).toBe(point);
    await person.ok('respond', { question_id: (await question()).id, value: 'confirm' });
  }
  expect((await ended).code).toBe(0);
  const summary = JSON.parse(readFileSync(join(workspace, 'runs', run_id, 'run.json'), 'utf8'));
  expect(summary).toMatchObject({ outcome: 'aborted', operator: 'night shift', started_by: { channel: 'web' } });
});

test("an assistant's calls are logged once each, over REST as over MCP, and nobody else's", async () => {
  const { mcp, person, holder } = await serve(converter());
  const [editor, ci] = [await holder('editor', 'viewer'), await holder('ci', 'tester', { pipeline: true })];
  await editor.ok('list_suites');
  await editor.call('create_procedure', { name: 'New' });
  await (await connectOverHttp(mcp, editor.secret)).ok('list_steps');
  await ci.ok('list_suites');
  expect((await person.ok('assistant_activity')).entries).toMatchObject([
    { assistant: 'editor', channel: 'mcp', tool: 'list_steps', outcome: 'ok' },
    { assistant: 'editor', channel: 'rest', tool: 'create_procedure', outcome: 'refused' },
    { assistant: 'editor', channel: 'rest', tool: 'list_suites', outcome: 'ok' },
  ]);
});
