import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect, test } from 'vitest';
import { assistantOf, CLI, cli, connect } from '../support/cli.js';
import { converter, filesOf, scratch, writeFiles } from '../support/workspaces.js';
import { PROCEDURE, wire } from './support.js';

const bytes = (value) => Buffer.byteLength(typeof value === 'string' ? value : JSON.stringify(value));

function* schemasIn(schema) {
  yield schema;
  const { properties = {}, items, additionalProperties, anyOf = [], oneOf = [], allOf = [] } = schema;
  const children = [...Object.values(properties), items, additionalProperties, ...anyOf, ...oneOf, ...allOf];
  for (const child of children) if (typeof child === 'object') yield* schemasIn(child);
}

test('the tool list keeps to the limits of every client', async () => {
  const server = wire(converter());
  const declared = cli(converter(), ['mcp', '--list', '--json']);
  const { instructions } = await server.initialize();
  const { tools } = (await server.request('tools/list')).result;
  expect(tools).toEqual((await declared).json.tools);
  expect(bytes(instructions)).toBeLessThan(2000);
  expect(tools.length).toBeGreaterThan(25);
  expect(tools.length).toBeLessThanOrEqual(120);
  expect(new Set(tools.map(({ name }) => name)).size).toBe(tools.length);
  expect(bytes(tools) / tools.length).toBeLessThanOrEqual(750);
  for (const { name, description, inputSchema, outputSchema, annotations } of tools) {
    expect(`mcp__benchchain__${name}`).toMatch(/^[a-z_]{1,60}$/);
    expect(bytes(description), name).toBeLessThan(2000);
    expect(outputSchema, name).toBeUndefined();
    expect(inputSchema, name).toMatchObject({ type: 'object', properties: {} });
    expect(inputSchema.anyOf ?? inputSchema.oneOf ?? inputSchema.allOf, name).toBeUndefined();
    for (const schema of schemasIn(inputSchema)) {
      expect(schema.$ref ?? schema.$schema ?? schema.prefixItems, name).toBeUndefined();
      if ([schema.type].flat().includes('array')) expect(schema.items?.constructor, name).toBe(Object);
    }
    if (/^(list|read|get|explain|what)_/.test(name)) expect(annotations.readOnlyHint, name).toBe(true);
    if (/^(create|start|run|answer|import|save)_/.test(name)) expect(annotations.readOnlyHint, name).toBe(false);
    if (/^(delete|remove|update|rename)_/.test(name)) expect(annotations.destructiveHint, name).toBe(true);
  }
});

test('--compact lists at most 40 tools and reaches all the others', async () => {
  const folder = converter();
  const [full, compact] = await Promise.all([connect(folder), connect(folder, ['--compact'])]);
  const all = (await full.client.listTools()).tools;
  expect((await compact.client.listTools()).tools.length).toBeLessThanOrEqual(40);
  const { toolsets } = await compact.ok('find_tools');
  expect(Object.values(toolsets).flat()).toEqual(expect.arrayContaining(all.map(({ name }) => name)));
  for (const { name, inputSchema, annotations } of all) {
    const call_with = annotations.readOnlyHint ? 'call_read_tool' : 'call_write_tool';
    expect((await compact.ok('find_tools', { search: name })).tools).toMatchObject([{ name, inputSchema, call_with }]);
  }
  const create = { tool: 'create_record_type', arguments: '{"name":"pair","fields":{"a":{"type":"number"}}}' };
  expect(await compact.refused('call_read_tool', create)).toContain('Use call_write_tool');
  await compact.ok('call_write_tool', create);
  const { entries } = await compact.ok('call_read_tool', { tool: 'history' });
  expect(entries).toMatchObject([{ operation: 'create_record_type' }]);
  expect(await compact.refused('call_write_tool', { tool: 'connect_assistants' })).toContain('no tool');
});

test('--read-only neither lists nor runs a change, also through a gateway', async () => {
  const folder = converter();
  const { client, refused } = await connect(folder, ['--read-only', '--compact']);
  expect((await client.listTools()).tools.filter(({ annotations }) => !annotations.readOnlyHint)).toEqual([]);
  await refused('create_procedure', { name: 'New' });
  await refused('call_write_tool', { tool: 'create_procedure', arguments: { name: 'New' } });
  expect(filesOf(folder)).toEqual(filesOf());
});

test('a client of revision 2026-07-28 is served without a handshake, under its own name', async () => {
  const client = new Client({ name: 'modern', version: '1' }, { versionNegotiation: { mode: { pin: '2026-07-28' } } });
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [CLI, 'mcp', '-w', converter()] }));
  const { ok } = assistantOf(client);
  expect(client.getNegotiatedProtocolVersion()).toBe('2026-07-28');
  expect((await client.listTools()).tools.map(({ name }) => name)).toContain('about');
  expect((await client.listPrompts()).prompts).toHaveLength(6);
  await ok('create_procedure', { name: 'New' });
  expect((await ok('history')).entries[0].actor).toMatchObject({ name: 'modern', kind: 'assistant' });
});

test('a list sent as JSON text is parsed, text stays text, and findings come in both forms', async () => {
  const server = wire(converter());
  await server.initialize();
  const steps = JSON.stringify([{ check: 'No such sentence' }]);
  const made = await server.call('create_test_case', { procedure: PROCEDURE, name: '0123', steps, description: '[1]' });
  expect(made.content[0].text).toContain(made.structuredContent.findings[0].message);
  const read = await server.call('read_test_case', { procedure: PROCEDURE, name: '0123' });
  expect(read.structuredContent).toMatchObject({ name: '0123', description: '[1]', steps: JSON.parse(steps) });
  const refused = await server.call('create_test_case', { procedure: PROCEDURE, steps: '[', colour: 'red' });
  expect(refused.isError).toBe(true);
  expect(refused.content[0].text).toMatch(/name is missing.*steps must be a list.*Unknown key "colour"/s);
});

test('of 2,000 results, the one failure leads an answer under 10 kB', async () => {
  const cases = Array.from(
    { length: 2000 },
    (_, at) => `- {name: Case ${at + 1}, steps: [check: V is ${at === 999 ? 2 : 1}]}`,
  );
  const folder = converter({
    'points/v.yaml': '- {name: v, access: read, type: number}',
    'steps/v.yaml': '- {kind: check, sentence: "V is {x}", does: {type: read, point: v, expect: "{x}"}}',
    'benches/v.yaml': 'name: v\ndevices: {sim: {driver: sim}}\nbindings: {v: {device: sim, value: 1}}',
    'procedures/many.yaml': `name: Many\ncases:\n${cases.join('\n')}`,
  });
  expect((await cli(folder, ['run', 'Many', '--bench', 'v', '--unattended', '--json'])).json.outcome).toBe('failed');
  const server = wire(folder);
  await server.initialize();
  const { content, structuredContent } = await server.call('explain_run', {});
  expect(Math.max(bytes(content[0].text), bytes(structuredContent))).toBeLessThan(10_000);
  expect(content[0].text.split('\n')[0]).toMatch(/failed/i);
  expect(/Case \d+/.exec(content[0].text)[0]).toBe('Case 1000');
  const listed = (await server.call('list_test_cases', { procedure: 'Many' })).structuredContent;
  expect(listed).toMatchObject({ total: 2000, next_cursor: expect.any(String) });
  expect(bytes(listed)).toBeLessThan(10_000);
});

test('a repeated start joins the dry run, and the end of input stops it and the process', async () => {
  const folder = converter();
  const server = wire(folder);
  await server.initialize();
  const starts = [];
  for (let count = 0; count < 3; count++) starts.push(await server.call('start_dry_run', { procedure: PROCEDURE }));
  const { run_id } = starts[0].structuredContent;
  expect(starts.map(({ structuredContent }) => structuredContent)).toMatchObject(
    Array(3).fill({ run_id, state: 'question' }),
  );
  server.child.stdin.end();
  expect((await server.ended).code).toBe(0);
  expect(JSON.parse(readFileSync(join(folder, 'runs', run_id, 'run.json'), 'utf8')).outcome).toBe('aborted');
});

test('requests that came before the end of input are still answered', async () => {
  const server = wire(converter());
  const answers = Promise.all([server.initialize(), server.call('about', {})]);
  server.child.stdin.end();
  expect((await answers)[1].structuredContent.counts.procedures).toBe(1);
  expect((await server.ended).code).toBe(0);
});

test('what other code prints does not reach standard output', async () => {
  const noisy = writeFiles(scratch(), {
    'noisy.mjs': `process.stdin.once('end', () => { console.log('banner'); process.stdout.write('more\\n'); });`,
  });
  const server = wire(converter(), [], {
    env: { NODE_OPTIONS: `--import=${pathToFileURL(join(noisy, 'noisy.mjs'))}` },
  });
  await server.initialize();
  server.child.stdin.end();
  const { stdout, stderr } = await server.ended;
  expect(
    stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line).jsonrpc),
  ).toEqual(['2.0']);
  expect(stderr).toBe('banner\nmore\n');
});

test('two servers on one folder each add a case, and both exist', async () => {
  const folder = converter();
  const assistants = await Promise.all([connect(folder), connect(folder)]);
  const names = async ({ ok }) =>
    (await ok('read_test_cases', { procedure: PROCEDURE, limit: 99 })).cases.map(({ name }) => name);
  await Promise.all(assistants.map(names));
  await Promise.all(
    assistants.map(({ ok }, at) => ok('create_test_case', { procedure: PROCEDURE, name: `By ${at}`, steps: [] })),
  );
  for (const assistant of assistants) expect(await names(assistant)).toEqual(expect.arrayContaining(['By 0', 'By 1']));
});
