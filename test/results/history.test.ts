import { cpSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { resultsWorkbenchParts } from '@benchchain/results';
import { openDatabase } from '@benchchain/workspace';
import { expect, test, vi } from 'vitest';
import { line } from './line.js';

const ids = ({ runs }) => runs.map(({ run_id }) => run_id);

test('lists runs newest first, filtered and in pages', async () => {
  const { test: unit, assistant, nextDay } = line();
  const a = await unit('A', {}, { labels: { lot: '7' }, release: '1.10' });
  nextDay();
  const b = await unit('B', { ripple: 70, meter: 'DMM 2' });
  const c = await unit('A', {}, { bench: 'model', suite: 'All' });
  const list = (filter) => assistant('list_runs', filter);
  expect(ids(await list({}))).toEqual([c, b, a]);
  expect(ids(await list({ serial: 'A' }))).toEqual([c, a]);
  for (const filter of [
    { labels: { lot: 7 } },
    { release: '1.10' },
    { until: '2026-03-02' },
    { until: '2026-03-03 09:00+02:00' },
  ])
    expect(ids(await list(filter))).toEqual([a]);
  expect(ids(await list({ outcome: 'failed', instrument: 'DMM 2', since: '2026-03-03' }))).toEqual([b]);
  expect(await list({ suite: 'All' })).toMatchObject({ total: 1, runs: [{ title: 'All', mode: 'simulated' }] });
  expect((await list({ serial: "A' or '1'='1" })).total).toBe(0);
  const first = await list({ limit: 2 });
  expect(await list({ cursor: first.next_cursor })).toMatchObject({
    total: 3,
    runs: [{ run_id: a }],
    next_cursor: undefined,
  });
  await expect(list({ since: '03/04/2026' })).rejects.toThrow(/since.*must be a date/);
});

test('the index rebuilds itself when it is deleted or damaged', async () => {
  const { test: unit, assistant, folder } = line();
  await unit('A');
  await unit('B', { ripple: 70 });
  const index = join(folder, '.benchchain/results.sqlite');
  expect(statSync(index, { throwIfNoEntry: false })).toBeUndefined();
  const before = await assistant('get_metrics');
  const damages = [
    () => rmSync(index),
    () => writeFileSync(index, 'not a database at all, and long enough to be read as a header'.repeat(9)),
    () => writeFileSync(index, ''),
    () => writeFileSync(index, readFileSync(index).fill(0xfe, 4096).fill(9, 24, 28)),
  ];
  for (const damage of damages) {
    damage();
    expect(await assistant('get_metrics')).toEqual(before);
  }
});

test('picks up runs that are copied in, file by file, and forgets those that are removed', async () => {
  const [here, there] = [line(), line({}, { start: '2026-01-01T00:00:00Z' })];
  const own = await here.test('A');
  const other = await there.test('B');
  expect(ids(await here.assistant('list_runs'))).toEqual([own]);
  for (const name of readdirSync(join(there.folder, 'runs', other)).sort()) {
    cpSync(join(there.folder, 'runs', other, name), join(here.folder, 'runs', other, name));
    await here.assistant('list_runs');
  }
  expect((await here.assistant('list_runs')).runs[1]).toMatchObject({ run_id: other, outcome: 'passed' });
  rmSync(join(here.folder, 'runs', own), { recursive: true });
  expect(ids(await here.assistant('list_runs'))).toEqual([other]);
});

test('a run that is going is shown as it grows, and is listed once it ends', async () => {
  const { begin, person } = line();
  const releases = [];
  const run = await begin('A', { ripple: () => new Promise((resolve) => releases.push(resolve)) });
  await vi.waitUntil(() => releases.length > 0, { timeout: 40_000 });
  expect(await person('list_runs')).toMatchObject({ total: 0, going: { run_id: run.id } });
  const live = await person('run_steps');
  expect(live).toMatchObject({ outcome: 'running', next: 3, notes: [] });
  expect(live.sections.map(({ outcome }) => outcome)).toEqual(['passed', 'passed', 'running']);
  expect(live.sections[0].steps[1].details[0]).toMatchObject({ value: 3.3, low: 3.2, high: 3.4, actual: '3.3 V' });
  await expect(person('explain_failure')).rejects.toThrow(/still going/);
  releases[0](70);
  await run.finished;
  expect(await person('run_steps', { from: live.next })).toMatchObject({
    next: null,
    sections: [{ number: 3, outcome: 'failed' }],
  });
  expect((await person('list_runs')).runs).toMatchObject([{ outcome: 'failed' }]);
});

test('verify names edited, shortened, copied and differing runs, and an edited one is never green', async () => {
  const { test: unit, person, edit, read, folder } = line();
  const runs = [];
  for (const serial of 'ABCDEFG') runs.push(await unit(serial, { ripple: serial === 'B' ? 70 : 20 }));
  expect(await person('verify_runs')).toMatchObject({ runs: 7, problems: [] });
  const [crlf, edited, cut, report, snapshot, missing, moved] = runs;
  const rewrite = (id, name, change) =>
    writeFileSync(join(folder, 'runs', id, name), change(read(`runs/${id}/${name}`)));
  for (const name of ['events.jsonl', 'run.json', 'report.html'])
    rewrite(crlf, name, (text) => text.replaceAll('\n', '\r\n'));
  rewrite(edited, 'events.jsonl', (text) => text.replaceAll('"failed"', '"passed"'));
  rewrite(cut, 'events.jsonl', (text) => text.slice(0, -200));
  edit(`runs/${report}/report.html`, '3.3 V', '3.31 V');
  edit(`runs/${snapshot}/snapshot.json`, '50 mV', '90 mV');
  rmSync(join(folder, 'runs', missing, 'measurements.json'));
  renameSync(join(folder, 'runs', moved), join(folder, 'runs', `${moved}-copy`));
  expect((await person('verify_runs')).problems.map(({ run_id, kind, file }) => [run_id, kind, file])).toEqual([
    [edited, 'edited', 'events.jsonl'],
    [cut, 'cut-short', 'events.jsonl'],
    [report, 'differs', 'report.html'],
    [snapshot, 'edited', 'snapshot.json'],
    [missing, 'missing', 'measurements.json'],
    [`${moved}-copy`, 'edited', 'events.jsonl'],
  ]);
  expect((await person('verify_runs', { run_id: crlf })).seal).toMatch(/^[0-9a-f]{64}$/);
  expect(await person('explain_run', { run_id: edited })).toMatchObject({
    outcome: 'error',
    notes: [expect.stringMatching(/cannot be trusted/)],
  });
  expect((await person('list_runs', { serial: 'B' })).runs).toMatchObject([
    { outcome: 'error', problem: expect.any(String) },
  ]);
  expect((await person('export_run', { run_id: edited, format: 'junit' })).content).toMatch(
    /<testsuites [^>]*errors="1"/,
  );
  await expect(person('verify_runs', { run_id: 'nope' })).rejects.toThrow(/no run "nope"/);
});

test('verify goes by what a run sealed, and not by what this release would write', async () => {
  const { test: unit, person, workbench, folder, read, edit } = line();
  workbench.reporters = [
    async () => [
      ['report.html', 'An older\r\nlayout'],
      ['label/front.png', Uint8Array.of(137, 0, 255)],
    ],
  ];
  const [old, altered, unsealed, reordered, headless] = [
    await unit('A'),
    await unit('B'),
    await unit('C'),
    await unit('D'),
    await unit('E'),
  ];
  workbench.reporters = resultsWorkbenchParts.reporters;
  expect(read(`runs/${old}/report.html`)).toBe('An older\r\nlayout');
  expect(await person('verify_runs')).toMatchObject({ runs: 5, problems: [] });
  const relines = (id, change) =>
    writeFileSync(
      join(folder, 'runs', id, 'events.jsonl'),
      change(read(`runs/${id}/events.jsonl`).split(/(?<=\n)/)).join(''),
    );
  edit(`runs/${old}/report.html`, '\r\n', '\n');
  writeFileSync(join(folder, 'runs', altered, 'label/front.png'), Uint8Array.of(137, 0, 254));
  relines(unsealed, (lines) => lines.slice(0, -1));
  relines(reordered, ([first, second, third, ...rest]) => [first, third, second, ...rest]);
  relines(headless, (lines) => lines.slice(1, 3));
  expect((await person('verify_runs')).problems.map(({ run_id, kind, file }) => [run_id, kind, file])).toEqual([
    [altered, 'differs', 'label/front.png'],
    [unsealed, 'cut-short', 'events.jsonl'],
    [reordered, 'edited', 'events.jsonl'],
    [headless, 'edited', 'events.jsonl'],
  ]);
});

test('a run that is edited after it was indexed is found out by verify and by a release report', async () => {
  const { test: unit, person, edit, folder } = line();
  const runs = [];
  for (const serial of 'ABC') runs.push(await unit(serial, {}, { release: '1' }));
  expect((await person('release_report')).recommendation).toBe('Go');
  edit(`runs/${runs[0]}/events.jsonl`, '3.3', '3.31');
  expect((await person('release_report')).blockers).toEqual([expect.stringMatching(/1 run cannot be trusted/)]);
  edit(`runs/${runs[1]}/events.jsonl`, '3.3', '3.31');
  rmSync(join(folder, 'runs', runs[2], 'events.jsonl'));
  await person('verify_runs');
  expect((await person('list_runs')).runs.map(({ outcome }) => outcome)).toEqual(['error', 'error']);
});

test('while another process writes the index, a question waits without stopping this one', async () => {
  const { test: unit, person, folder } = line();
  await person('list_runs');
  await unit('A');
  const other = openDatabase(join(folder, '.benchchain/results.sqlite'), 0);
  other.exec('BEGIN EXCLUSIVE');
  const answer = person('list_runs');
  // Were the wait a blocking one, this timer could not fire and free the index.
  setTimeout(() => other.close(), 200);
  expect((await answer).total).toBe(1);
});

test('a journal that is not JSON spoils no other answer', async () => {
  const { test: unit, person, edit } = line();
  const [bad] = [await unit('A', { ripple: 70 }, { release: '1' }), await unit('B', {}, { release: '1' })];
  edit(`runs/${bad}/events.jsonl`, '{"type":"reading"', '<<<<<<< HEAD\n{"type":"reading"');
  expect((await person('list_runs')).runs.map(({ outcome }) => outcome)).toEqual(['passed', 'error']);
  expect((await person('get_metrics', { group_by: 'week' })).yield).toMatchObject({ units: 1 });
  expect((await person('release_report')).blockers).toEqual([expect.stringMatching(/cannot be trusted/)]);
  await unit('A');
  expect((await person('get_metrics')).yield).toMatchObject({ units: 1 });
});

test('a file beside the runs is no run, and a line that is no event is named', async () => {
  const { test: unit, person, folder } = line();
  const id = await unit('A');
  writeFileSync(join(folder, 'runs/README'), 'Kept for ten years.');
  expect(await person('verify_runs')).toMatchObject({ runs: 1, problems: [] });
  expect((await person('list_runs')).total).toBe(1);
  expect((await person('explain_run')).run_id).toBe(id);
  writeFileSync(join(folder, 'runs', id, 'events.jsonl'), 'null\n');
  await expect(person('explain_run')).rejects.toThrow(/events.jsonl:1 is not an event/);
});

test('past runs follow renames, and a name that is reused starts afresh', async () => {
  const { test: unit, person } = line();
  await unit('A');
  await person('update_test_case', { procedure: 'Final', name: 'Is quiet', new_name: 'Has low ripple' });
  await person('rename_data_point', { name: 'ripple', new_name: 'noise' });
  await person('rename_step', { sentence: 'the ripple is at most {most}', new_sentence: 'the noise is within {most}' });
  await person('update_procedure', { procedure: 'Final', new_name: 'End of line' });
  await person('create_test_case', {
    procedure: 'End of line',
    name: 'Is quiet',
    steps: [{ check: 'the noise is within 50 mV' }],
  });
  const { cases } = await person('plan_progress', { plan: 'Launch' });
  expect(cases.map(({ name, standing }) => [name, standing])).toEqual([
    ['Is quiet', 'not_run'],
    ['Regulates', 'passed'],
    ['Has low ripple', 'passed'],
  ]);
  await unit('B', { noise: 70 });
  const { measurements } = await person('get_metrics', { point: 'noise', procedure: 'End of line' });
  expect(measurements.map((item) => [item.case, item.n])).toEqual([
    ['Has low ripple', 2],
    ['Is quiet', 1],
  ]);
  const [failure] = (await person('explain_failure', { case: 'Has low ripple' })).failures;
  expect(failure).toMatchObject({ class: 'unit', history: { last_passed: { serial: 'A' } } });
  expect((await person('list_runs', { procedure: 'End of line' })).total).toBe(2);
});
