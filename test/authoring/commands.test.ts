import { expect, test } from 'vitest';
import { cli } from '../support/cli.js';
import { onDisk } from '../support/disk.js';
import { converter, filesOf } from '../support/workspaces.js';
import { EOL, HIGH } from './workspace.js';

const loosen = {
  procedure: EOL,
  name: HIGH,
  steps: [
    { action: 'the input changes to 28 V' },
    { check: 'no fault is reported for 50 ms' },
    { check: 'the output is between 3.25 and 3.5 V' },
  ],
};

test('history shows a diff, and revert takes it back', async () => {
  const folder = converter();
  await onDisk(folder).assistant('update_test_case', loosen);
  expect((await cli(folder, ['history'])).stdout).toContain('[1 limit loosened or check removed]');
  expect((await cli(folder, ['history', '1'])).stdout).toMatch(
    /LIMIT LOOSENED[\s\S]*\n\+ {2}- check: the output is between 3.25 and 3.5 V/,
  );
  expect((await cli(folder, ['revert', '1'])).code).toBe(0);
  expect(filesOf(folder)).toEqual(filesOf());
  expect(await cli(folder, ['revert', '1'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('changed again'),
  });
});

test('review lists what was loosened first, and reverts or accepts', async () => {
  const folder = converter();
  const { assistant, person } = onDisk(folder);
  await assistant('create_procedure', { name: 'A first one' });
  await assistant('update_test_case', loosen);
  const { changes } = (await cli(folder, ['review', '--json'])).json;
  expect(changes.map(({ subject }) => subject.name)).toEqual([HIGH, 'A first one']);
  expect((await cli(folder, ['review', '--revert'])).code).toBe(2);
  expect((await cli(folder, ['review', changes[0].id, '--revert'])).stdout).toContain('Reverted 1 change');
  expect((await cli(folder, ['review', '--yes'])).stdout).toContain('Accepted 1 change');
  expect((await person('list_unreviewed')).total).toBe(0);
  expect(filesOf(folder)).toEqual({ ...filesOf(), 'procedures/a-first-one.yaml': 'name: A first one\n' });
});

test('review says beside a loosened limit how many failed units would now pass', async () => {
  const folder = converter({
    'procedures/rail.yaml':
      'name: Rail\ncases:\n  - name: Level\n    steps:\n      - check: the output is between 3.25 and 3.35 V\n',
  });
  for (const [serial, volts] of [
    ['A', 3.4],
    ['B', 3.45],
    ['C', 3.6],
  ]) {
    const run = await cli(folder, ['run', 'Rail', '--serial', serial, '--operator', 'Kim', '--json'], {
      input: `${volts}\n`,
    });
    expect(run.json).toMatchObject({ mode: 'real', outcome: 'failed' });
  }
  const steps = [{ check: 'the output is between 3.25 and 3.5 V' }];
  await onDisk(folder).assistant('update_test_case', { procedure: 'Rail', name: 'Level', steps });
  expect((await cli(folder, ['review'])).stdout).toMatch(
    /LIMIT LOOSENED.*\n {2}On past runs: 2 units that failed would now pass/,
  );
});
