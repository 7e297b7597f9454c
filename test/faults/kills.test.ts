import { cpSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { checkWorkspace } from '@benchchain/checks';
import { readRecord, readSummary } from '@benchchain/operations';
import { checkChain } from '@benchchain/workspace';
import { expect, test } from 'vitest';
import { connect } from '../support/cli.js';
import { onDisk } from '../support/disk.js';
import { EFFORT, randomNumbers } from '../support/property.js';
import { converter, filesOf, scratch, workspaceOf, writeFiles } from '../support/workspaces.js';

/** One change to several files: a point, a step, `procedures` procedures, and the marks of each. */
function plan(n, procedures = 1) {
  return {
    data_points: [{ name: `rail_${n}`, access: 'read', type: 'number', unit: 'V' }],
    steps: [{ kind: 'check', sentence: `rail ${n} is up`, does: { type: 'read', point: `rail_${n}`, min: 1 } }],
    procedures: Array.from({ length: procedures }, (_, copy) => ({
      name: `Rail ${n}.${copy}`,
      cases: [{ name: 'Up', steps: [{ check: `rail ${n} is up` }] }],
    })),
  };
}

/** How many plans are in the workspace, having made sure that each is there in full. */
async function wholePlans(workspace, procedures = 1) {
  const { store, assistant } = onDisk(workspace);
  expect(checkWorkspace(await store.model())).toEqual([]);
  const { counts, unreviewed } = await assistant('about');
  const plans = counts.data_points;
  expect(counts).toMatchObject({ steps: plans, procedures: plans * procedures, test_cases: plans * procedures });
  expect(unreviewed).toBe(plans * (2 + 2 * procedures));
  expect((await assistant('history')).total).toBe(plans);
  store.close();
  return plans;
}

/** Copies of a workspace as a kill would leave it before each rename of one commit. */
async function crashImages() {
  const workspace = workspaceOf();
  await onDisk(workspace).assistant('import_plan', plan(0));
  const images = [];
  const rename = (from, to) => {
    images.push(scratch());
    cpSync(workspace, images.at(-1), { recursive: true });
    renameSync(from, to);
  };
  await onDisk(workspace, { rename }).assistant('import_plan', plan(1));
  return images;
}

test('a commit cut short at any rename is finished by the next reader', async () => {
  const images = await crashImages();
  expect(images).toHaveLength(6);
  for (const image of images) expect(await wholePlans(image)).toBe(2);
});

test('a file that was edited after the cut is reported and kept', async () => {
  const [image] = await crashImages();
  const edited = `${filesOf(image)['steps/general.yaml']}# mine\n`;
  writeFiles(image, { 'steps/general.yaml': edited });
  const { message } = await onDisk(image)
    .store.model()
    .catch((error) => error);
  expect(message).toMatch(/cut short.*steps\/general\.yaml/);
  rmSync(/the change is in (.*?)\)/.exec(message)[1]);
  await onDisk(image).store.model();
  expect(filesOf(image)['steps/general.yaml']).toBe(edited);
});

/** Repeats `work` on a real server until a kill, after `ms`, ends it. Gives how often it was acknowledged. */
async function untilKilled(server, ms, work) {
  const killed = sleep(ms).then(() => process.kill(server.client.transport.pid, 'SIGKILL'));
  let acknowledged = 0;
  try {
    for (; ; acknowledged++) await work(acknowledged);
  } catch (error) {
    expect(error.message).toMatch(/closed|Not connected|EPIPE/);
  }
  await killed;
  return acknowledged;
}

const TIME = 60_000 * EFFORT;

test.each([
  ['commits', 1, 4],
  ['imports', 40, 3],
])(
  'kills during %s leave each whole or absent, and lose none that was acknowledged',
  { timeout: TIME },
  async (_, procedures, kills) => {
    for (const moment of randomNumbers(kills * EFFORT)) {
      const workspace = workspaceOf();
      const server = await connect(workspace);
      await server.ok('import_plan', plan('first', procedures));
      const acknowledged = await untilKilled(server, moment * 150, (n) =>
        server.ok('import_plan', plan(n, procedures)),
      );
      expect([acknowledged + 1, acknowledged + 2]).toContain(await wholePlans(workspace, procedures));
    }
  },
);

test('kills during runs lose no acknowledged reading, and the run reads as interrupted', {
  timeout: TIME,
}, async () => {
  const rows = Array.from({ length: 5000 }, (_, row) => `      - { low: -${row + 1} }`).join('\n');
  const long = `name: Long\ncases:\n  - name: C\n    steps: [{ check: the output is between <low> and 9999 V }]\n    variants:\n${rows}\n`;
  for (const moment of randomNumbers(3 * EFFORT)) {
    const workspace = converter({ 'procedures/long.yaml': long });
    const server = await connect(workspace);
    let { question, run_id } = await server.ok('start_dry_run', { procedure: 'Long' });
    const acknowledged = await untilKilled(server, moment * 150, async (value) => {
      ({ question } = await server.ok('answer_question', { question_id: question.id, value }));
    });

    const { store, assistant } = onDisk(workspace);
    await expect.poll(() => store.runs.active()).toBeUndefined();
    const { procedures, unfinished } = readRecord(store.runs, run_id);
    const values = [
      ...procedures.flatMap(({ cases }) => cases.flatMap(({ steps }) => steps.flatMap(({ details }) => details))),
      ...unfinished,
    ];
    expect(
      values
        .filter(({ type }) => type === 'reading')
        .slice(0, acknowledged)
        .map(({ value }) => value),
    ).toEqual([...Array(acknowledged).keys()]);
    expect(readSummary(store.runs, run_id)).toMatchObject({ outcome: 'interrupted', cleanup_confirmed: false });
    expect([...checkChain(readFileSync(join(workspace, 'runs', run_id, 'events.jsonl')))].at(-1)).toEqual({
      sealed: false,
      head: expect.any(String),
    });
    expect(await assistant('pending_question')).toMatchObject({ state: 'stopped', outcome: 'interrupted' });
    await assistant('create_procedure', { name: 'After' });
    store.close();
  }
});
