import { expect, test } from 'vitest';
import { cli, start } from '../../support/cli.js';
import { converter, filesOf } from '../../support/workspaces.js';

const CASE = ['End of line', 'High line raises no fault'];

const withModel = (replies) => ({
  NODE_OPTIONS: `--import=${new URL('./preload.mjs', import.meta.url)}`,
  REPLIES: JSON.stringify(replies),
  BENCHCHAIN_CHAT_MODEL: 'anthropic/test-model',
  BENCHCHAIN_CHAT_URL: '',
  BENCHCHAIN_CHAT_KEY: 'key',
});

test('in the terminal an edit is held, approved in a later process, and reverted', async () => {
  const folder = converter();
  const edit = ['update_case', { steps: [{ check: 'no fault is reported for 50 ms' }] }];
  const env = withModel([{ text: 'I would drop a check.', tools: [['read_case'], edit] }]);
  const first = await cli(folder, ['chat', ...CASE], { input: 'Mend it\n', env });
  expect(first.stdout).toMatch(
    /^I would drop a check\.\n\(1000 tokens in \(600 from the cache\), 50 out\)\n\[read_case]/,
  );
  expect(first.stderr).toMatch(/CHECK REMOVED.*\/yes or \/no\?/s);
  const [{ id, state }] = (await cli(folder, ['chat', '--list', '--json'])).json.chats;
  expect(state).toBe('waiting');
  const second = await cli(folder, ['chat', '--resume', id], {
    input: '/yes\n/revert 1\n',
    env: withModel([{ text: 'Dropped.' }]),
  });
  expect(second).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/: Mend it\n.*Edit 1: changed test case.*Dropped\./s),
  });
  expect((await cli(folder, ['call', 'history', '--json'])).json.total).toBe(2);
  expect(filesOf(folder)).toEqual(filesOf());
});

test('Ctrl-C stops the assistant, and a killed process leaves the conversation free', async () => {
  const folder = converter();
  const env = withModel([
    { text: 'one...', hangs: true },
    { text: 'two...', hangs: true },
  ]);
  const { child, output, ended } = start(folder, ['chat', ...CASE, '--mode', 'free'], { env });
  const shows = (text) => expect.poll(() => output.stdout, { timeout: 30_000 }).toContain(text);
  const state = async () => (await cli(folder, ['chat', '--list', '--json'])).json.chats[0].state;
  child.stdin.write('Hello\n');
  await shows('one');
  child.kill('SIGINT');
  await shows(' out)\nStopped: you pressed Ctrl-C.');
  child.stdin.write('Again\n');
  await shows('two');
  expect(await state()).toBe('working');
  child.kill('SIGKILL');
  await ended;
  expect(await state()).toBe('idle');
});

test('with no model the command says how to configure one', async () => {
  const { code, stderr } = await cli(converter(), ['chat', ...CASE], { env: { BENCHCHAIN_CHAT_MODEL: '' } });
  expect([code, stderr]).toEqual([2, expect.stringContaining('Set BENCHCHAIN_CHAT_MODEL')]);
});
