import { spawnSync } from 'node:child_process';
import { chmodSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { CLI, cli } from '../support/cli.js';
import { needProgram } from '../support/programs.js';
import { converter, filesOf, writeFiles } from '../support/workspaces.js';

const RUN = ['run', '--all', '--bench', 'simulated', '--unattended', '--serial', 'BK000001'];
const create = (description = '') => ['call', 'create_procedure', JSON.stringify({ name: 'New', description })];
const through = (wrapper, workspace, args) =>
  spawnSync(wrapper[0], [...wrapper.slice(1), process.execPath, CLI, ...args], { cwd: workspace, encoding: 'utf8' });

describe.skipIf(process.platform !== 'linux')('on Linux', () => {
  describe('when files cannot grow, as on a full disk', () => {
    const capped = (context) => [needProgram(context, 'prlimit'), `--fsize=${100 * 1024}`];

    test('a change is refused whole', (context) => {
      const workspace = converter();
      const { status, stdout } = through(capped(context), workspace, create('x'.repeat(110 * 1024)));
      expect([status, stdout]).toEqual([1, expect.stringMatching(/nothing was changed.*EFBIG/)]);
      expect(filesOf(workspace)).toEqual(filesOf());
    });

    test('a run stops, says why, keeps what it had written, and is no pass', async (context) => {
      const rows = '      - { load: 1 A, tolerance: 5% }\n'.repeat(300);
      const workspace = converter({
        'procedures/end-of-line.yaml': filesOf()['procedures/end-of-line.yaml'].replace(
          'variants:\n',
          `variants:\n${rows}`,
        ),
      });
      const { status, stderr } = through(capped(context), workspace, RUN);
      expect([status, stderr]).toEqual([
        1,
        expect.stringContaining('stopped and cleaned up, because its journal could not be written'),
      ]);
      const { runs } = (await cli(workspace, ['call', 'list_runs', '--json'])).json;
      expect(runs).toMatchObject([{ outcome: 'interrupted' }]);
    });
  });

  test('a read-only folder can be checked, and a change or a run says why not', (context) => {
    const workspace = converter();
    const folders = ['', ...readdirSync(workspace).filter((name) => !name.includes('.'))].map((name) =>
      join(workspace, name),
    );
    for (const folder of folders) chmodSync(folder, 0o555);
    onTestFinished(() => folders.forEach((folder) => void chmodSync(folder, 0o755)));
    // Root may write anywhere, unless it gives up that capability.
    const wrapper =
      process.getuid() === 0 ? [needProgram(context, 'setpriv'), '--bounding-set=-dac_override'] : ['env'];
    expect(through(wrapper, workspace, ['check']).status).toBe(0);
    for (const args of [create(), RUN]) {
      const { status, stdout, stderr } = through(wrapper, workspace, args);
      expect(status).not.toBe(0);
      expect(stdout + stderr).toMatch(/is not writable/);
    }
    expect(filesOf(workspace)).toEqual(filesOf());
  });
});

test('damaged local state is named, and the workspace works again without it', async () => {
  const workspace = writeFiles(converter(), { '.benchchain/state.sqlite': 'not a database '.repeat(500) });
  expect((await cli(workspace, ['check'])).code).toBe(0);
  expect(await cli(workspace, create())).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/state\.sqlite cannot be opened.*move it away/),
  });
  expect(filesOf(workspace)).toEqual(filesOf());
  rmSync(join(workspace, '.benchchain/state.sqlite'));
  expect((await cli(workspace, create())).code).toBe(0);
});
