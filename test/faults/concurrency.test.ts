import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { build } from 'esbuild';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { connect } from '../support/cli.js';
import { onDisk } from '../support/disk.js';
import { needProgram } from '../support/programs.js';
import { EFFORT } from '../support/property.js';
import { converter, filesOf, ROOT, workspaceOf, writeFiles } from '../support/workspaces.js';

describe.skipIf(process.platform === 'win32')('the write lock (needs SIGSTOP)', () => {
  // Below node_modules, so that the bundle finds the SQLite addon.
  const folder = join(ROOT, 'node_modules/.cache', `lock-holder-${process.pid}`);
  const outfile = join(folder, 'lock-holder.mjs');
  beforeAll(async () => {
    mkdirSync(folder, { recursive: true });
    await build({
      entryPoints: [join(ROOT, 'test/faults/lock-holder.ts')],
      outfile,
      bundle: true,
      platform: 'node',
      format: 'esm',
      conditions: ['benchchain-source'],
    });
  });
  afterAll(() => rmSync(folder, { recursive: true }));

  async function started(workspace, job, word) {
    const child = spawn(process.execPath, [outfile, workspace, job], { stdio: ['ignore', 'pipe', 'inherit'] });
    onTestFinished(() => void child.kill('SIGKILL'));
    const exited = once(child, 'exit');
    let output = '';
    while (!output.includes(word)) output += await once(child.stdout, 'data');
    return { child, exited };
  }

  test.each([
    ['is freed when its holder is killed', 'SIGKILL', '8'],
    ['stays with a holder that is only paused', 'SIGCONT', '9'],
  ])('%s, and eight writers each count once', async (_, signal, total) => {
    const workspace = workspaceOf({ 'counter.txt': '0' });
    const holder = await started(workspace, 'hold', 'holding');
    const writers = await Promise.all(Array.from({ length: 8 }, () => started(workspace, 'add', 'started')));
    await sleep(200);
    expect(filesOf(workspace)['counter.txt']).toBe('0');
    holder.child.kill(signal);
    for (const { exited } of writers) expect(await exited).toEqual([0, null]);
    expect(filesOf(workspace)['counter.txt']).toBe(total);
  });
});

test('eight servers edit one file beside an editor and git, and no update is lost', {
  timeout: 60_000 * EFFORT,
}, async (context) => {
  const program = needProgram(context, process.platform === 'win32' ? 'git.exe' : 'git');
  const workspace = converter({ '.gitignore': '.benchchain/\n' });
  const git = (...args) =>
    promisify(execFile)(program, ['-c', 'user.name=test', '-c', 'user.email=test@example.invalid', ...args], {
      cwd: workspace,
    });
  await git('init', '-b', 'one');
  await git('add', '.');
  await git('commit', '-m', 'one');
  await git('checkout', '-b', 'two');
  writeFiles(workspace, {
    'procedures/branch/other.yaml': 'name: Other\n',
    'steps/power.yaml': `# On another branch.\n${filesOf()['steps/power.yaml']}`,
  });
  await git('add', '.');
  await git('commit', '-m', 'two');

  const servers = await Promise.all(
    Array.from({ length: 8 }, (_, index) => connect(workspace, [], `assistant ${index}`)),
  );
  const each = 4 * EFFORT;
  let writing = true;
  let notes = 0;
  const editor = (async () => {
    for (; writing; await sleep(120))
      appendFileSync(join(workspace, 'procedures/end-of-line.yaml'), `# note ${notes++}\n`);
  })();
  const checkouts = (async () => {
    for (let turn = 0; writing; turn++) await git('checkout', turn % 2 ? 'two' : 'one');
  })();
  await Promise.all(
    servers.map(async ({ call }, server) => {
      for (let number = 0; number < each; ) {
        const result = await call('create_test_case', {
          procedure: 'End of line',
          name: `${server}-${number}`,
          steps: [{ check: 'power good is signalled' }],
        });
        if (result.isError) expect(result.content[0].text).toContain('changed on disk just now');
        else number++;
      }
    }),
  ).finally(() => {
    writing = false;
  });
  await Promise.all([editor, checkouts]);

  const { assistant } = onDisk(workspace);
  expect(await assistant('list_test_cases', { procedure: 'End of line', tag: 'ai-generated' })).toMatchObject({
    total: 8 * each,
  });
  expect((await assistant('history')).total).toBe(8 * each);
  expect(filesOf(workspace)['procedures/end-of-line.yaml'].match(/# note \d+/g)).toHaveLength(notes);
  const { counts } = await assistant('about');
  for (const { ok } of servers) expect((await ok('about')).counts).toEqual(counts);
});
