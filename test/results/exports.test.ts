import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parse } from 'csv-parse/sync';
import { chromium } from 'playwright-core';
import { expect, onTestFinished, test } from 'vitest';
import { needProgram, needSample } from '../support/programs.js';
import { inTurn, line } from './line.js';

const NAME = '=1+1 <img src=x onerror="document.title=1"> ]]> & µΩ';

async function awkwardRun() {
  const bench = line({
    'points/more.yaml': '- { name: banner, access: read, type: text }',
    'steps/more.yaml': '- { kind: check, sentence: it greets, does: { type: read, point: banner, expect: hello } }',
    'procedures/more.yaml': `name: Awkward
cases:
  - { name: '${NAME}', steps: [{ check: it greets }] }
  - { name: Judges nothing, steps: [{ action: the load draws 1 A }] }
  - { name: Negative, steps: [{ check: the output is -13 to -11 V }], retries: 1 }`,
  });
  const ripple = new Error('\x1b[31mlost\0;=cmd()\ud800');
  const id = await bench.test('@SUM(A1)', { banner: '-2+3', ripple, output: inTurn(3.3, 3.5, 0, -12) });
  return { ...bench, id, exported: async (format) => (await bench.person('export_run', { format })).content };
}

function xpath(context, xml, expression) {
  const { stdout, stderr } = spawnSync(needProgram(context, 'xmllint'), ['--xpath', expression, '-'], {
    input: xml,
    encoding: 'utf8',
  });
  expect(stderr).toBe('');
  return stdout.trim();
}

test('JUnit is well-formed whatever a device sent, and agrees with the run', async (context) => {
  const xml = await (await awkwardRun()).exported('junit');
  expect(
    xpath(context, xml, 'concat(/*/@tests, /*/@failures, /*/@errors, count(//skipped), count(//flakyFailure))'),
  ).toBe('62111');
  expect(xpath(context, xml, 'string(//testsuite[@name="Awkward"]/testcase/@name)')).toBe(NAME);
  expect(xpath(context, xml, 'string(//error/@message)')).toContain('␛[31mlost␀');
});

test('JUnit is valid against the schema of Jenkins', async (context) => {
  const args = ['--noout', '--schema', needSample(context, 'junit/junit-10.xsd'), '-'];
  const input = await (await awkwardRun()).exported('junit');
  expect(spawnSync(needProgram(context, 'xmllint'), args, { input, encoding: 'utf8' }).stderr).toBe('- validates\n');
});

test.for([
  ['judged nothing', 'cases: [{ name: Idle, steps: [{ action: the load draws 1 A }] }]', 'errors="1"'],
  [
    'failed in its preparation',
    'before_procedure: [{ check: the ripple is at most 1 mV }]\ncases: [{ name: A, steps: [{ check: the ripple is at most 50 mV }] }]',
    'failures="1"',
  ],
])('the JUnit of a run that %s is not green', async ([, body, count]) => {
  const { test: unit, person } = line({ 'procedures/final.yaml': `name: Final\n${body}` });
  await unit('A');
  expect(/<testsuites.*/.exec((await person('export_run', { format: 'junit' })).content)[0]).toContain(count);
});

test('in CSV no text is a formula, and numbers stay numbers', async () => {
  const csv = await (await awkwardRun()).exported('csv');
  const rows = parse(csv, { bom: true, columns: true });
  expect(rows.find(({ point }) => point === 'banner')).toMatchObject({
    serial: "'@SUM(A1)",
    case: `'${NAME}`,
    value: "'-2+3",
  });
  expect(rows.at(-1)).toMatchObject({
    value: '-12',
    low: '-13',
    passed: 'true',
    attempt: '2',
    expected: "'-13 V to -11 V",
  });
  expect(rows.find(({ outcome }) => outcome === 'error').case).toBe('Is quiet');
  expect(csv).toMatch(/,"[^",]*;=cmd/);
});

test('the report stands alone, shows text as text, and marks rehearsals in print too', async (context) => {
  const browser = await chromium.launch({ executablePath: needProgram(context, 'chromium') });
  onTestFinished(() => browser.close());
  const { id, folder, test: unit } = await awkwardRun();
  const page = await browser.newPage();
  const requests = [];
  page.on('request', (request) => requests.push(request.url()));
  const open = (run) => page.goto(pathToFileURL(join(folder, 'runs', run, 'report.html')).href);
  await open(id);
  expect(requests).toHaveLength(1);
  expect(await page.locator('.verdict').innerText()).toBe('ERROR');
  expect(await page.locator('a').allInnerTexts()).toEqual(['Regulates, row 2', 'Is quiet', NAME]);
  expect(await page.locator('img, script, .banner').count()).toBe(0);
  expect(await page.locator('#case-1 .gauge .good, #case-2 .gauge .bad, figure circle.bad').count()).toBe(4);
  await open(await unit('B', {}, { bench: 'model', procedures: ['Final'] }));
  await page.emulateMedia({ media: 'print' });
  expect(await page.locator('.banner b:visible, .watermark:visible').allInnerTexts()).toEqual([
    'SIMULATED RUN',
    'SIMULATED RUN',
  ]);
});

test('of a long run, the report and the first answer lead with the one failure', async () => {
  const rows = Array.from({ length: 2_000 }, (_, index) => `{ load: ${index + 1} }`).join(', ');
  const { test: unit, person, edit, read } = line();
  edit('procedures/final.yaml', '{ load: 1 A }, { load: 2 A }', rows);
  const id = await unit('A', { output: ({ load }) => (load === 1_900 ? 3.456 : 3.3) }, { bench: 'model' });
  const answer = await person('explain_run');
  expect(answer).toMatchObject({ outcome: 'failed', total: 2_001, next_cursor: expect.any(String) });
  expect(answer.cases[0].name).toBe('Regulates, row 1900');
  expect(JSON.stringify(answer).length).toBeLessThan(5_500);
  const report = read(`runs/${id}/report.html`);
  expect(report).toContain('id="case-1900"');
  expect(report).not.toContain('id="case-1901"');
  expect(report).toContain('This run is long');
  expect((await person('export_run', { format: 'html', complete: true })).content).toContain('id="case-1901"');
});
