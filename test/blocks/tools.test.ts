import { spawn } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { BLOCK_EXAMPLE } from '@benchchain/chain';
import { planRun, startRun } from '@benchchain/operations';
import { expect, onTestFinished, test } from 'vitest';
import { CLI, cli, connect } from '../support/cli.js';
import { inMemory, PERSON } from '../support/memory.js';
import { needProgram } from '../support/programs.js';
import { converter, workspaceOf, writeFiles } from '../support/workspaces.js';
import { blocksFiles, filesWith, stepsFiles } from './harness.js';

const PATH = 'local/blocks/b.blocks';

test('an assistant writes, builds, proves and rehearses a step of blocks', async () => {
  const folder = converter();
  const { ok, refused, call, client } = await connect(folder);
  expect((await ok('list_blocks')).reference).toContain(BLOCK_EXAMPLE);
  expect(await refused('list_blocks', { file: 'droop' })).toContain('no block file');
  expect(await refused('build_blocks', { file: 'droop', source: 'wait 1\nwait 1 s\nsleep' })).toMatch(
    /droop.blocks:1 .*\n.*droop.blocks:3 /,
  );
  expect(await refused('build_blocks', { file: '../../droop', source: 'wait 1 s' })).toContain('cannot be a path');
  expect(existsSync(join(folder, 'local'))).toBe(false);

  expect(await ok('build_blocks', { file: 'droop', source: BLOCK_EXAMPLE })).toMatchObject({ built: 1, findings: [] });
  const does = { type: 'blocks', file: 'droop', with: { load: '{load}', most: '{most}' } };
  await ok('create_step', { kind: 'check', sentence: 'the droop at {load} is at most {most} %', does });
  await ok('create_procedure', { name: 'Droop' });
  await ok('create_test_case', {
    procedure: 'Droop',
    name: 'Full load',
    steps: [{ check: 'the droop at 3 A is at most 1 %' }],
  });
  expect(await ok('prove_checks', { procedure: 'Droop' })).toMatchObject({ complete: true, proven: 1, unproven: [] });
  expect(await ok('prove_checks', { procedure: 'End of line', case: 'Output holds under load' })).toMatchObject({
    proven: 6,
  });
  expect(await refused('prove_checks', { procedure: 'Drop' })).toContain('"Droop"');
  expect(existsSync(join(folder, 'runs'))).toBe(false);

  let state = await ok('start_dry_run', { procedure: 'Droop', answered_by: 'assistant' });
  for (const value of ['confirm', 3.3, 'confirm', 3.2])
    state = await ok('answer_question', { question_id: state.question.id, value });
  expect(state.outcome).toBe('failed');

  const listed = await ok('list_blocks', { file: 'droop' });
  expect(listed).toMatchObject({ source: BLOCK_EXAMPLE, files: [{ approval: 'unapproved' }] });
  writeFiles(folder, { 'local/blocks/droop.blocks': `${BLOCK_EXAMPLE}wait 1\n` });
  expect(await ok('build_blocks')).toMatchObject({
    failed: 1,
    findings: [{ line: 9 }, { rule: 'blocks-do-not-build' }],
  });
  expect(await refused('build_blocks', { file: 'droop', source: BLOCK_EXAMPLE, hash: listed.hash })).toContain(
    'has changed',
  );
  expect(await refused('build_blocks', { file: 'droop', source: '' })).toContain('is run by');

  writeFiles(
    folder,
    Object.fromEntries(
      Array.from({ length: 30 }, (_, n) => [`local/blocks/${n}.blocks`, `# ${'word '.repeat(50)}\n${BLOCK_EXAMPLE}`]),
    ),
  );
  expect(Buffer.byteLength(JSON.stringify(await call('list_blocks')))).toBeLessThan(10_000);
  expect(
    (await client.listTools()).tools
      .map(({ name }) => name)
      .filter((name) => /^(list_approvals|approve|withdraw_code_approval)$/.test(name)),
  ).toEqual([]);
});

test('the step policy holds inside blocks, and scripts are for a person alone', async () => {
  const verdict = 'ask "Is it lit?" for yes_no as lit\ncheck lit';
  const { assistant, person } = inMemory(filesWith({ 'local/scripts/s.mjs': 'export default () => {}' }));
  const step = (does) => ({ kind: 'check', sentence: 'it is lit', does });
  await expect(assistant('build_blocks', { file: 'b', source: verdict })).rejects.toThrow(
    'line 1, 2 of local/blocks/b.blocks',
  );
  await person('build_blocks', { file: 'b', source: verdict });
  await expect(assistant('create_step', step({ type: 'blocks', file: 'b' }))).rejects.toThrow(
    'the operator gives a verdict',
  );
  await expect(assistant('create_step', step({ type: 'script', file: 's.mjs' }))).rejects.toThrow('only a person');
  await expect(assistant('import_plan', { steps: [step({ type: 'script', file: 's.mjs' })] })).rejects.toThrow(
    'only a person',
  );
  await person('create_step', step({ type: 'script', file: 's.mjs' }));
  const does = { type: 'script', file: 's.mjs', points: ['input_voltage'] };
  await expect(assistant('change_step_action', { sentence: 'it is lit', does })).rejects.toThrow('only a person');
  expect(await assistant('build_blocks', { file: 'b', source: '' })).toMatchObject({ deleted: true });
});

test('a real run needs an approval of the very text, which only a person gives', async () => {
  const { assistant, person, workbench, store } = inMemory(filesWith(blocksFiles('check power_good\n')));
  const context = { ...workbench, actor: PERSON };
  const gate = async (request) =>
    (await workbench.gates[0](planRun(await store.model(), { procedures: ['P'], ...request }, context), context)).map(
      ({ message }) => message,
    );
  await expect(startRun(context, { procedures: ['P'] })).rejects.toThrow('is not approved');
  expect(await gate({ dry: true })).toEqual([]);

  const [{ hash, steps }] = (await person('list_approvals')).files;
  expect(steps).toEqual(['step 1']);
  await expect(assistant('approve', { files: [{ path: PATH, hash }] })).rejects.toThrow('for a person only');
  await person('approve', { files: [{ path: PATH, hash }] });
  await person('build_blocks', { file: 'b', source: 'check power_good\r\n' });
  expect(await gate()).toEqual([]);
  await person('withdraw_code_approval', { path: PATH });
  expect(await gate()).toHaveLength(1);

  await person('approve', { files: [{ path: PATH, hash }] });
  await assistant('build_blocks', { file: 'b', source: 'check not power_good' });
  expect(await gate()).toEqual([expect.stringContaining('has changed since it was approved')]);
  await expect(person('approve', { files: [{ path: PATH, hash }] })).rejects.toThrow('changed since you read it');
});

test('a damaged file of approvals approves nothing', async () => {
  const { workbench } = inMemory(
    filesWith({ ...blocksFiles('check power_good'), 'local/blocks/approvals.json': '<<<<<<< HEAD' }),
  );
  await expect(startRun({ ...workbench, actor: PERSON }, { procedures: ['P'] })).rejects.toThrow('is damaged');
});

test('a script runs only once it is approved, and what it prints stays off standard output', async () => {
  const source = `import { writeFileSync, writeSync } from 'node:fs';
    writeFileSync('ran', '');
    export default async (bench, { most }) => {
      console.log('noise');
      writeSync(1, 'more noise');
      await bench.check('v', await bench.read('output_voltage'), { unit: 'V', max: most });
    };`;
  const does = { type: 'script', file: 's.mjs', points: ['output_voltage'], with: { most: '{most}' } };
  const folder = workspaceOf(
    filesWith({
      'local/scripts/s.mjs': source,
      'steps/test.yaml': [{ kind: 'check', sentence: 'it stays under {most} mV', does }],
      'procedures/p.yaml': { name: 'P', cases: [{ name: 'C', steps: [{ check: 'it stays under 3400 mV' }] }] },
    }),
  );
  const run = () => cli(folder, ['run', 'P', '--bench', 'simulated', '--unattended', '--json']);
  const { ok, refused, client } = await connect(folder);
  const noise = [];
  client.onerror = (error) => noise.push(error);
  expect(await refused('start_dry_run', { procedure: 'P', answered_by: 'assistant' })).toContain('is not approved');
  expect(await ok('prove_checks', { procedure: 'P' })).toMatchObject({ complete: false, proven: 0 });
  expect((await run()).code).toBe(2);
  expect((await cli(folder, ['approve'])).stdout).toContain("writeFileSync('ran'");
  expect(existsSync(join(folder, 'ran'))).toBe(false);

  expect((await cli(folder, ['approve', 's.mjs', '--yes', '--json'])).json.approved).toEqual(['local/scripts/s.mjs']);
  const { json, stderr } = await run();
  expect([json.outcome, stderr]).toEqual(['passed', expect.stringContaining('more noise')]);
  expect(JSON.parse(readFileSync(join(folder, 'runs', json.id, 'snapshot.json'), 'utf8')).code).toEqual({
    'local/scripts/s.mjs': source,
  });
  const { question } = await ok('start_dry_run', { procedure: 'P', answered_by: 'assistant' });
  expect((await ok('answer_question', { question_id: question.id, value: 3.5 })).outcome).toBe('failed');
  expect(noise).toEqual([]);
});

test('in a terminal, a file that does not build is passed over, and the answers for the others hold', async (context) => {
  const sources = { a: 'check power_good', b: 'chek power_good', c: 'check not power_good' };
  const folder = converter(
    Object.fromEntries(Object.entries(sources).map(([name, text]) => [`local/blocks/${name}.blocks`, text])),
  );
  const command = `stty cols 120; "${process.execPath}" "${CLI}" approve`;
  const terminal = spawn(needProgram(context, 'script'), ['-qec', command, '/dev/null'], { cwd: folder });
  onTestFinished(() => void terminal.kill());
  let shown = '';
  terminal.stdout.setEncoding('utf8').on('data', (text) => {
    shown += text;
  });
  const shows = (pattern) => expect.poll(() => shown, { timeout: 30_000 }).toMatch(pattern);
  for (const name of ['a', 'c']) {
    await shows(new RegExp(`${name}\\.blocks.*Approve this file`, 's'));
    terminal.stdin.write('y');
  }
  await shows(/cannot be approved.*Approved 2 files/s);
  expect((await cli(folder, ['approve', '--withdraw'])).code).toBe(2);
});

test('prove exits with 0 only where every check is proven', async () => {
  const folder = workspaceOf(filesWith(stepsFiles([['check', { type: 'read', point: '3v3-rail', below: 6 }]])));
  const [all, some, none] = await Promise.all(
    [['End of line', '--json'], ['P'], ['Q']].map((args) => cli(folder, ['prove', ...args])),
  );
  expect([all.code, some.code, none.code]).toEqual([0, 1, 2]);
  expect(all.json).toMatchObject({ proven: 11, unproven: [] });
  expect(some.stdout).toContain('[cannot-fail] All that 3v3-rail can give (0 V to 5 V) is below 6 V.');
});
