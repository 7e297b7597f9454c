import { mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { applyChange } from '@benchchain/operations';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { connect } from '../support/cli.js';
import { onDisk } from '../support/disk.js';
import { PERSON } from '../support/memory.js';
import { holds } from '../support/property.js';
import { converter, filesOf, workspaceOf, writeFiles } from '../support/workspaces.js';

const THREE = { 'data/1.txt': 'old', 'data/2.txt': 'old', 'data/3.txt': 'old' };
const contents = (workspace) => Object.keys(THREE).map((path) => filesOf(workspace)[path]);

function writeThree({ workbench }, meanwhile = () => {}) {
  return applyChange({ ...workbench, actor: PERSON }, { operation: 'test' }, (draft) => {
    for (const path of Object.keys(THREE)) draft.writeFile(path, 'new');
    meanwhile();
  });
}

/** Fails on the second file, as Windows does while a scanner holds it. */
function heldFor(times) {
  let left = times;
  return (from, to) => {
    if (to.endsWith('2.txt') && left-- > 0)
      throw Object.assign(new Error('operation not permitted'), { code: 'EPERM' });
    renameSync(from, to);
  };
}

describe('a commit', () => {
  test('outlasts a file that is held for a moment', async () => {
    const workspace = workspaceOf(THREE);
    await writeThree(onDisk(workspace, { rename: heldFor(3) }));
    expect(contents(workspace)).toEqual(['new', 'new', 'new']);
  });

  test('is taken back whole where the file stays held', async () => {
    const workspace = workspaceOf(THREE);
    await expect(writeThree(onDisk(workspace, { rename: heldFor(Infinity) }))).rejects.toThrow(
      'data/2.txt could not be written',
    );
    expect((await onDisk(workspace).person('history')).entries).toEqual([]);
    expect(contents(workspace)).toEqual(['old', 'old', 'old']);
  });

  test('does not overwrite a hand edit that it has not seen', async () => {
    const workspace = workspaceOf(THREE);
    await expect(writeThree(onDisk(workspace), () => writeFiles(workspace, { 'data/3.txt': 'mine' }))).rejects.toThrow(
      'changed on disk',
    );
    expect(contents(workspace)).toEqual(['old', 'old', 'mine']);
  });
});

test('a refused change leaves every byte as it was, and no history', async () => {
  const workspace = converter();
  const { assistant } = onDisk(workspace, { watch: true });
  const sound = fc.uniqueArray(fc.nat(50), { maxLength: 4 });
  const flaw = fc.constantFrom(
    { steps: [{ kind: 'check', sentence: 'it looks fine', does: { type: 'ask', text: 'Fine?', answer: 'yes_no' } }] },
    { steps: [{ kind: 'check', sentence: 'it reads', does: { type: 'read', point: 'nowhere', min: 1 } }] },
    { data_points: [{ name: 'POWER_GOOD', access: 'read', type: 'boolean' }] },
    { data_points: [{ name: 'typo', access: 'read', type: 'numbr' }] },
    { procedures: [{ name: 'End of line' }] },
    {
      procedures: [
        {
          name: 'Twice',
          cases: [
            { name: 'a', steps: [] },
            { name: 'A', steps: [] },
          ],
        },
      ],
    },
  );
  await holds(
    fc.asyncProperty(sound, flaw, fc.boolean(), async (numbers, flawed, first) => {
      const plan = {
        data_points: numbers.map((n) => ({ name: `rail_${n}`, access: 'read', type: 'number', unit: 'V' })),
        steps: numbers.map((n) => ({
          kind: 'check',
          sentence: `rail ${n} is up`,
          does: { type: 'read', point: `rail_${n}`, min: 1 },
        })),
        procedures: numbers.map((n) => ({
          name: `Rail ${n}`,
          cases: [{ name: 'Up', steps: [{ check: `rail ${n} is up` }] }],
        })),
      };
      for (const [key, items] of Object.entries(flawed))
        plan[key] = first ? [...items, ...plan[key]] : [...plan[key], ...items];
      await expect(assistant('import_plan', plan)).rejects.toMatchObject({ name: 'Refusal' });
      expect(filesOf(workspace)).toEqual(filesOf());
      expect((await assistant('about')).counts).toMatchObject({ steps: 13, data_points: 8, procedures: 1 });
    }),
    40,
  );
  expect((await assistant('history')).entries).toEqual([]);
});

describe.each([true, false])('a process that stays, with watch %s', (watch) => {
  test('sees each hand edit on its very next call', async () => {
    const workspace = workspaceOf();
    const { person } = onDisk(workspace, { watch });
    const names = async () => (await person('list_procedures')).procedures.map(({ name }) => name);
    const at = (path) => join(workspace, 'procedures', path);
    expect(await names()).toEqual([]);
    mkdirSync(at('a/b'), { recursive: true });
    for (const name of ['A', 'B', 'C']) {
      writeFileSync(at('a/b/p.yaml'), `name: ${name}\n`);
      expect(await names()).toEqual([name]);
    }
    renameSync(at('a'), at('z'));
    expect((await person('list_procedures')).procedures[0].file).toBe('procedures/z/b/p.yaml');
    rmSync(at(''), { recursive: true });
    writeFiles(workspace, { 'procedures/z/b/p.yaml': 'name: D\n' });
    expect(await names()).toEqual(['D']);
    writeFileSync(at('z/b/p.yaml'), 'name: E\n');
    expect(await names()).toEqual(['E']);
    rmSync(at('z/b/p.yaml'));
    expect(await names()).toEqual([]);
  });
});

test('two servers on one folder lose none of each other’s cases, and the history names each', async () => {
  const workspace = converter();
  const servers = await Promise.all(['first', 'second'].map((name) => connect(workspace, [], name)));
  const steps = [{ check: 'power good is signalled' }];
  await Promise.all(
    servers.flatMap(({ ok }, server) =>
      [1, 2, 3, 4, 5].map((n) => ok('create_test_case', { procedure: 'End of line', name: `${server}-${n}`, steps })),
    ),
  );
  for (const { ok } of servers) expect((await ok('list_test_cases', { procedure: 'End of line' })).total).toBe(14);
  const { entries } = await servers[0].ok('history', { actor: 'second' });
  expect(entries.map(({ actor }) => actor.name)).toEqual(Array(5).fill('second'));
});
