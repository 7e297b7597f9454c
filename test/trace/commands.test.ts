import { expect, test } from 'vitest';
import { cli, connect } from '../support/cli.js';
import { converter, filesOf } from '../support/workspaces.js';

const FILES = {
  'in/plan.csv': 'Prüfung;Min (V);Max (V)\nKern;1,1;1,3\nDefekt;?;2\n',
  'in/spec.md': '- REQ-1: The output shall hold.\n- REQ-2: It shall be quiet.\n',
};

test('import tests: a refusal, a preview, then the import', async () => {
  const folder = converter(FILES);
  expect(await cli(folder, ['import', 'tests', 'in/plan.csv'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('line 2'),
  });
  const args = ['import', 'tests', 'in/plan.csv', '--decimal-comma', '--column', 'Prüfung=name'];
  const before = filesOf(folder);
  expect((await cli(folder, [...args, '--preview'])).stdout).toContain(
    'Preview, nothing written: would import 1 test case',
  );
  expect(filesOf(folder)).toEqual(before);
  expect(await cli(folder, [...args, '--json'])).toMatchObject({
    code: 0,
    json: { imported: 1, runs: 1, skipped: [{ line: 3, reason: expect.any(String) }] },
  });
  expect((await cli(folder, ['gherkin', 'plan'])).stdout).toContain('Then Kern is between 1.1 V and 1.3 V');
});

test('requirements, check, the matrix, a decision and a regression suite', async () => {
  const folder = converter(FILES);
  expect((await cli(folder, ['import', 'requirements', 'in/spec.md', '--json'])).json).toMatchObject({
    imported: 2,
    skipped: [],
  });
  expect(await cli(folder, ['check', '--json'])).toMatchObject({
    code: 0,
    json: { findings: [{ rule: 'unknown-requirement' }] },
  });
  expect(await cli(folder, ['coverage', '--strict', '--format', 'csv'])).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('REQ-2,It shall be quiet.,uncovered'),
  });
  const { ok } = await connect(folder);
  expect(await ok('import_requirements', { path: 'in/spec.md', preview: true })).toMatchObject({ unchanged: 2 });
  const proposals = [{ type: 'data_point', name: 'noise', why: 'Nothing measures it.' }];
  await ok('save_agent_run', {
    kind: 'coverage',
    requirements: [{ id: 'REQ-2', checkpoints: [{ text: 'quiet', proposals }] }],
  });
  const [{ id }] = (await cli(folder, ['proposals', '--json'])).json.proposals;
  expect((await cli(folder, ['proposals', id, '--decide', 'approve'])).code).toBe(0);
  expect((await ok('open_requests')).requests).toMatchObject([{ approval: true, label: 'approved proposal' }]);
  await cli(folder, ['regression', '--change', 'requirement=REQ-1', '--suite', 'Again']);
  expect(
    (
      await cli(folder, [
        'run',
        '--suite',
        'Again',
        '--bench',
        'simulated',
        '--serial',
        'BK000001',
        '--unattended',
        '--json',
      ])
    ).json.cases,
  ).toHaveLength(3);
});
