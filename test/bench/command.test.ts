import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { expect, onTestFinished, test } from 'vitest';
import { startController } from '../../examples/custom-driver/src/controller.js';
import { wire } from '../mcp/support.js';
import { cli, start } from '../support/cli.js';
import { CONVERTER, converter, ROOT, scratch, workspaceOf, writeFiles } from '../support/workspaces.js';
import { eventually } from './peers/programs.js';
import { scpiInstrument } from './peers/scripted.js';
import { benchFiles, procedureFiles, read, SETTABLE, set } from './rig.js';

const LINE_1 = readFileSync(join(CONVERTER, 'benches/line-1.yaml'), 'utf8');

test('line-1 is discovered, tried, commissioned and run, with the operator serving the rest', async () => {
  const [supply, meter] = [await scpiInstrument(), await scpiInstrument()];
  const bench = LINE_1.replace('127.0.0.1:5025', supply.tcp)
    .replace(/serial: \{.*?\}/, `tcp: "${meter.tcp}"`)
    .replaceAll('2 s', '20 s');
  const folder = converter({ 'benches/line-1.yaml': bench });
  const run = [
    'run',
    'End of line',
    '--bench',
    'line-1',
    '--case',
    'Output holds under load',
    '--serial',
    'BK000001',
    '--json',
  ];
  expect((await cli(folder, run)).code).toBe(2);
  const [found, tried] = [
    await cli(folder, ['discover', supply.tcp, '--json']),
    await cli(folder, ['point', 'read', 'output_voltage', '--bench', 'line-1']),
  ];
  expect(found.json.devices).toMatchObject([
    { identity: 'Example,PS30,0001,1.0', device: { driver: 'scpi', tcp: supply.tcp } },
  ]);
  expect(tried.stdout).toContain('output_voltage: 3.301 V, from meter');
  expect(await cli(folder, ['commission', 'line-1', '--operator', 'test engineer', '--yes'])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('signed by test engineer'),
  });
  expect(supply.writes()).toEqual([]);

  const { code, json } = await cli(folder, run, { input: `\n${'\nyes\n'.repeat(3)}\n` });
  expect([code, json.mode, json.outcome]).toEqual([0, 'real', 'passed']);
  expect(supply.writes()).toEqual([
    '*RST',
    'CURR 2',
    'OUTP ON',
    'VOLT 12',
    'VOLT 12',
    'VOLT 12',
    'VOLT 0',
    'VOLT 0',
    'OUTP OFF',
  ]);
});

test('the safe state follows signals and a closed input at once, and a kill at the next opening', async () => {
  const peer = await scpiInstrument();
  const bindings = { volts: { point: SETTABLE, write: 'VOLT {value}', query: 'VOLT?' } };
  const prompt = { type: 'ask', text: 'Turn the knob.' };
  const folder = workspaceOf({
    ...benchFiles({
      device: { driver: 'scpi', tcp: peer.tcp, timeout: '20 s' },
      bindings,
      safe_state: [{ point: 'volts', target: 0 }],
    }),
    ...procedureFiles({ steps: [set('volts', 12), read('volts'), prompt], after: [prompt] }),
  });
  await cli(folder, ['commission', 'lab', '--yes']);
  const interrupt = async (how) => {
    peer.heard.length = 0;
    const { child, output, ended } = start(folder, ['run', '--all', '--bench', 'lab', '--json']);
    await eventually(() => expect(output.stderr).toContain('Turn the knob.'));
    how(child);
    return ended;
  };
  for (const how of [(child) => child.kill('SIGINT'), (child) => child.kill('SIGTERM'), (child) => child.stdin.end()]) {
    const { code, json } = await interrupt(how);
    expect([code, json.outcome, peer.writes()]).toEqual([1, 'aborted', ['VOLT 12', 'VOLT 0']]);
  }
  await interrupt((child) => child.kill('SIGKILL'));
  expect(peer.writes()).toEqual(['VOLT 12']);
  expect((await cli(folder, ['call', 'explain_run'])).stdout).toMatch(/interrupted.*not confirmed/is);
  expect((await cli(folder, ['discover', peer.tcp])).stdout).toContain('it was applied first');
  expect(peer.writes()).toEqual(['VOLT 12', 'VOLT 0']);
});

test('a real run stops when the program that holds its input goes away, though no prompt waits', async () => {
  const peer = await scpiInstrument();
  const folder = workspaceOf({
    ...benchFiles({
      device: { driver: 'scpi', tcp: peer.tcp, timeout: '20 s', on_close: ['OUTP OFF'] },
      bindings: { volts: { point: SETTABLE, write: 'VOLT {value}', query: 'VOLT?' } },
    }),
    ...procedureFiles([set('volts', 12), read('volts'), { type: 'wait', for: '10 min' }]),
  });
  await cli(folder, ['commission', 'lab', '--yes']);
  const { child, ended } = start(folder, ['run', '--all', '--bench', 'lab', '--json']);
  await eventually(() => expect(peer.heard).toContain('VOLT?'));
  child.stdin.end();
  expect([(await ended).json.outcome, peer.writes()]).toEqual(['aborted', ['VOLT 12', 'OUTP OFF']]);
});

test('an MCP server whose input closes in mid-run cleans up and exits, and one that is killed leaves the run interrupted', async () => {
  const folder = workspaceOf({
    ...benchFiles({
      device: { driver: 'sim' },
      bindings: { volts: { point: SETTABLE }, knob: { unbound: true } },
      safe_state: [{ point: 'volts', target: 0 }],
    }),
    ...procedureFiles({ steps: [set('volts', 12), read('knob')], after: [set('volts', 1)] }),
    'suites/all.yaml': 'name: All\ncases: [{ procedure: Test }]\n',
  });
  const interrupt = async (how) => {
    const server = wire(folder);
    await server.initialize();
    const started = await server.call('run_suite', { suite: 'All', bench: 'lab' });
    await eventually(async () => expect((await server.call('get_pending_prompt', {})).structuredContent.count).toBe(1));
    how(server.child);
    return { code: (await server.ended).code, id: started.structuredContent.run_id };
  };
  const { code, id } = await interrupt((child) => child.stdin.end());
  const resultFile = (name) => JSON.parse(readFileSync(join(folder, 'runs', id, name), 'utf8'));
  expect([code, resultFile('run.json')]).toMatchObject([0, { outcome: 'aborted', cleanup_confirmed: true }]);
  expect(resultFile('series.json')[0].values.map(({ value }) => value)).toEqual([12, 1]);
  await interrupt((child) => child.kill('SIGKILL'));
  expect((await cli(folder, ['call', 'explain_run'])).stdout).toMatch(/interrupted.*not confirmed/is);
});

test('the loop runs each unit that is scanned, and turns a wrong label back', async () => {
  const { code, json, stderr } = await cli(
    converter(),
    ['run', '--all', '--bench', 'simulated', '--loop', '--unattended', '--json'],
    {
      input: 'BK000001\r\n\nLOT-7\nBK000002\nq\nBK000003\n',
    },
  );
  expect([code, json.runs.map(({ serial }) => serial)]).toEqual([0, ['BK000001', 'BK000002']]);
  expect(stderr).toContain('"LOT-7" is no serial number');
});

test('the table of readings hides a sensitive value', async () => {
  const bindings = { key: { point: { type: 'text', sensitive: true }, value: 'unit-key-4711' } };
  const folder = workspaceOf({
    ...benchFiles({ device: { driver: 'sim' }, bindings }),
    ...procedureFiles([read('key', { matches: '^unit' })]),
  });
  const { code, stdout } = await cli(folder, ['run', '--all', '--bench', 'lab']);
  expect([code, stdout]).toEqual([0, expect.not.stringContaining('4711')]);
});

test('check names the line of a bad key, and loads no driver library', async () => {
  const folder = converter({
    'benches/line-1.yaml': LINE_1.replace('baud', 'buad'),
    'benches/more.yaml':
      'name: more\ndevices: { a: { driver: modbus, tcp: "127.0.0.1:1" }, b: { driver: mqtt, url: "mqtt://127.0.0.1:1" } }',
  });
  const { code, json, stderr } = await cli(folder, ['check', '--json'], { env: { NODE_DEBUG: 'module,esm' } });
  const line = LINE_1.split('\n').findIndex((text) => text.includes('baud')) + 1;
  expect([code, json.findings]).toMatchObject([
    1,
    [{ rule: 'unknown-key', file: 'benches/line-1.yaml', line, fix: 'Did you mean "baud"?' }],
  ]);
  expect(stderr).not.toMatch(/node_modules.(serialport|modbus-serial|mqtt)/);
});

test.each(['buck-converter', 'fault-codes', 'modbus-sensor'])(
  'the example %s passes, and fails on its fault',
  async (name) => {
    const folder = scratch();
    await cli(folder, ['init', '--example', name]);
    const outcomeOn = async (bench) => (await cli(folder, ['run', '--all', '--bench', bench, '--json'])).json.outcome;
    const [checked, good] = await Promise.all([cli(folder, ['check', '--json']), outcomeOn('simulated')]);
    expect([checked.json.findings, good, await outcomeOn('faulty')]).toEqual([[], 'passed', 'failed']);
  },
);

test("the stock command loads a workspace's own driver, and a change to it voids the commissioning", async () => {
  const [example, folder] = [join(ROOT, 'examples/custom-driver'), scratch()];
  const { port, stop } = await startController();
  onTestFinished(stop);
  cpSync(join(example, 'workspace'), folder, { recursive: true });
  const outfile = join(folder, 'dist/datagram.mjs');
  await build({
    entryPoints: [join(example, 'src/datagram.ts')],
    outfile,
    bundle: true,
    platform: 'node',
    format: 'esm',
    conditions: ['benchchain-source'],
  });
  writeFiles(folder, {
    'benches/lab.yaml': readFileSync(join(folder, 'benches/lab.yaml'), 'utf8').replace('15020', port),
  });
  await cli(folder, ['commission', 'lab', '--yes']);
  const run = ['run', 'Heater', '--bench', 'lab', '--json'];
  expect((await cli(folder, run)).json).toMatchObject({ outcome: 'passed', devices: [{ identity: 'Heater H1' }] });
  writeFiles(folder, { 'dist/datagram.mjs': `${readFileSync(outfile, 'utf8')}\n// changed` });
  expect(await cli(folder, run)).toMatchObject({ code: 2, stderr: expect.stringContaining('changed driver module') });
});
