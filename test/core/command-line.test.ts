import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cli } from '../support/cli.js';
import { converter, filesOf, scratch } from '../support/workspaces.js';

const SIMULATED = ['--bench', 'simulated', '--unattended', '--serial', 'BK000001'];
const PROCEDURE = 'procedures/end-of-line.yaml';
const withEdit = (path, from, to) => converter({ [path]: filesOf()[path].replace(from, to) });

test('the example checks clean from a subfolder, and passes with six case runs', async () => {
  const workspace = converter();
  expect(await cli(join(workspace, 'steps'), ['check'])).toMatchObject({ code: 0, stdout: 'No findings.\n' });
  const { code, json } = await cli(scratch(), ['run', 'End of line', '-w', workspace, ...SIMULATED, '--json']);
  expect(code).toBe(0);
  expect(json).toMatchObject({ mode: 'simulated', outcome: 'passed', partial: false });
  expect(json.cases.map(({ row, outcome }) => [row, outcome])).toEqual(
    [1, 2, 3, null, null, null].map((row) => [row, 'passed']),
  );
  const journal = readFileSync(join(workspace, 'runs', json.id, 'events.jsonl'), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(journal.filter(({ type }) => type === 'reading').map(({ origin }) => origin)).toEqual(
    Array(11).fill('simulation'),
  );
});

test('one reading out of limits fails its case, the run and the exit code, and the table shows it', async () => {
  const { code, stdout } = await cli(withEdit('benches/simulated.yaml', '3.29', '3.367'), [
    'run',
    '--all',
    ...SIMULATED,
  ]);
  expect(code).toBe(1);
  expect(stdout).toMatch(/FAIL +Output holds under load #2 +output_voltage +3\.367 V +3\.234 V to 3\.366 V/);
  expect(stdout).toMatch(/FAILED BK000001: 6 case runs \(5 passed, 1 failed\)/);
});

test.each([
  ['a misspelt check', () => withEdit(PROCEDURE, 'power good', 'power god'), ['--all'], 'undefined-step'],
  [
    'a table without rows',
    () => withEdit(PROCEDURE, /variants:.*100 mV }/s, 'variants: []'),
    ['--all'],
    'empty-variants',
  ],
  ['a misspelt key', () => withEdit(PROCEDURE, 'after_procedure', 'after_procedur'), ['End of line'], 'unknown-key'],
  ['a tag that matches nothing', converter, ['--all', '--tag', 'none'], 'Nothing would be checked'],
  [
    'a procedure that does not load, in a run of all',
    () => converter({ 'procedures/p.yaml': 'name: [' }),
    ['--all'],
    'procedures/p.yaml',
  ],
  ['an emptied procedure, in a run of all', () => converter({ 'procedures/p.yaml': '' }), ['--all'], 'it is empty'],
  ['an unknown procedure', converter, ['End of lime'], 'Did you mean "End of line"?'],
  ['a simulation where a real run is required', converter, ['--all', '--require-real'], 'A real run is required'],
])('%s is refused before anything runs', async (_, make, args, cause) => {
  const workspace = make();
  expect(await cli(workspace, ['run', ...args, ...SIMULATED])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(cause),
  });
  expect(existsSync(join(workspace, 'runs'))).toBe(false);
});

test('a mistyped part number is refused with the part that was meant', async () => {
  const workspace = converter({
    'parts/bk33.yaml': 'name: BK33\ncharacteristics: { vout: { min: 3.2, max: 3.4, unit: V } }',
    'steps/part.yaml':
      '- { kind: check, sentence: it meets its datasheet, does: { type: read, point: output_voltage, limits_from: { characteristic: vout } } }',
    'procedures/p.yaml': 'name: P\ncases: [{ name: C, steps: [{ check: it meets its datasheet }] }]',
  });
  const { code, stderr } = await cli(workspace, ['run', 'P', ...SIMULATED, '--part', 'bk33']);
  expect([code, stderr]).toEqual([2, expect.stringContaining('Did you mean "BK33"?')]);
});

test('a run that judged nothing is done, which is no pass', async () => {
  const workspace = converter({
    'procedures/p.yaml': 'name: P\ncases: [{ name: C, steps: [{ action: the load draws 1 A }] }]',
  });
  expect(await cli(workspace, ['run', 'P', ...SIMULATED, '--json'])).toMatchObject({
    code: 1,
    json: { outcome: 'done' },
  });
});

test('a prompt that needs a value is an error when nobody is there, and skips every case', async () => {
  const { json } = await cli(converter(), ['run', '--all', '--bench', 'simulated', '--unattended', '--json']);
  expect(json).toMatchObject({ outcome: 'error', counts: { skipped: 6 } });
});

test('a person answers in the terminal, and is asked again after a bad answer', async () => {
  const { json, stderr } = await cli(converter(), ['run', '--all', '--bench', 'simulated', '--json'], {
    input: 'oops\nBK123456\n\n',
  });
  expect(stderr).toContain('got "oops"');
  expect(json).toMatchObject({ outcome: 'passed', serial: 'BK123456' });
});

test('exit codes tell findings and refusals from bad usage', async () => {
  const workspace = withEdit(PROCEDURE, 'power good', 'power god');
  const codes = [
    ['check'],
    ['call', 'read_step', '{"sentence":"x"}'],
    ['call', 'nope'],
    ['call', 'about', '{'],
    ['run'],
    ['nope'],
    ['check', '-w', scratch()],
  ];
  expect(await Promise.all(codes.map(async (args) => (await cli(workspace, args)).code))).toEqual([
    1, 1, 2, 2, 2, 2, 2,
  ]);
});

test('a folder of your own under runs is not taken for the latest run', async () => {
  const workspace = converter({ 'runs/archive/note.txt': 'old runs' });
  const { id } = (await cli(workspace, ['run', '--all', ...SIMULATED, '--json'])).json;
  expect((await cli(workspace, ['call', 'explain_run'])).stdout).toContain(id);
});

test('init makes a workspace that checks clean', async () => {
  const parent = scratch();
  expect((await cli(parent, ['init', 'my bench'])).code).toBe(0);
  expect((await cli(join(parent, 'my bench'), ['check', '--json'])).json.findings).toEqual([]);
});
