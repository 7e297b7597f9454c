import { mkdirSync, readFileSync, symlinkSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { cli } from '../support/cli.js';
import { onDisk } from '../support/disk.js';
import { converter, filesOf, scratch, writeFiles } from '../support/workspaces.js';

const check = async (workspace) => (await cli(workspace, ['check', '--json'])).json.findings;
const WAIT = { kind: 'action', sentence: 'it rests', does: { type: 'wait', for: '1 s' } };

const bomb = Array.from(
  { length: 12 },
  (_, level) => `- &a${level} [${Array(9).fill(level ? `*a${level - 1}` : 'x')}]`,
).join('\n');

describe('a file that does not load', () => {
  test.each([
    ['broken YAML', '- kind: check\n  sentence: [\n', /does not load/],
    [
      'an unknown key',
      '- { kind: action, sentence: x, does: { type: wait, for: 1 s }, tgas: [] }',
      /Unknown key "tgas".*"tags"/,
    ],
    [
      'an unknown step type',
      '- { kind: action, sentence: x, does: { type: sleep } }',
      /does\.type must be one of set, read/,
    ],
    ['a key twice', '- kind: check\n  kind: action\n', /duplicated mapping key/],
    ['a merge conflict', '<<<<<<< HEAD\n- kind: check\n=======\n', /does not load/],
    ['a Markdown fence', '```yaml\n- kind: check\n```\n', /backticks/],
    ['a no-break space', '- kind:\u00a0check\n  sentence: x\n', /no-break space/],
    ['no list', 'kind: check\n', /must hold a list of steps/],
    ['an alias bomb', bomb, /expands to more than/],
    ['deep nesting', '['.repeat(100_000), /nesting|depth/i],
    ['__proto__ as a key', '- { __proto__: { kind: check } }', /__proto__/],
    ['UTF-16', Buffer.from('\ufeff- kind: check\n', 'utf16le'), /not UTF-8/],
  ])('%s is named with its cause, and left as it is', async (_, text, cause) => {
    const workspace = converter({ 'steps/general.yaml': text });
    const { assistant } = onDisk(workspace);
    const [finding] = (await assistant('check_procedure', { procedure: 'End of line' })).findings;
    expect(finding).toMatchObject({ file: 'steps/general.yaml', severity: 'error' });
    expect(`${finding.message} ${finding.fix}`).toMatch(cause);
    await expect(assistant('start_dry_run', { procedure: 'End of line' })).rejects.toThrow('steps/general.yaml');
    await assistant('create_step', WAIT);
    expect(readFileSync(join(workspace, 'steps/general.yaml'))).toEqual(Buffer.from(text));
  });

  test('an oversized file is refused without being read', async () => {
    const workspace = converter({ 'points/huge.yaml': '' });
    truncateSync(join(workspace, 'points/huge.yaml'), 2 ** 33);
    expect(await check(workspace)).toMatchObject([
      { file: 'points/huge.yaml', message: expect.stringContaining('too large') },
    ]);
  });

  test('a workspace of a newer format is neither run nor changed', async () => {
    const { assistant } = onDisk(converter({ 'benchchain.yaml': 'format: 2\nnovelty: true\n' }));
    await expect(assistant('create_step', WAIT)).rejects.toThrow(/format 2.*Upgrade/);
    await expect(assistant('start_dry_run', { procedure: 'End of line' })).rejects.toThrow(/format 2/);
  });
});

test('files saved on Windows give the same result, and keep their line ends through an edit', async () => {
  const workspace = converter(
    Object.fromEntries(
      Object.entries(filesOf()).map(([path, text]) => [path, `\ufeff${text.replaceAll('\n', '\r\n')}`]),
    ),
  );
  expect(await check(workspace)).toEqual([]);
  await onDisk(workspace).assistant('create_test_case', {
    procedure: 'End of line',
    name: 'New',
    steps: [{ check: 'power good is signalled' }],
  });
  const text = filesOf(workspace)['procedures/end-of-line.yaml'];
  expect(text).toMatch(/^\ufeffname.*# Full load is allowed more droop\..*name: New\r\n/s);
  expect(text).not.toMatch(/[^\r]\n/);
});

test('awkward names get files of their own inside the workspace', async () => {
  const workspace = converter();
  const { assistant } = onDisk(workspace);
  const names = ['../x', 'x', 'CON', '__proto__', 'constructor', 'a/b\\c:d', '電源', 'тест', 'n'.repeat(300)];
  for (const name of names) await assistant('create_procedure', { name });
  const listed = (await onDisk(workspace).assistant('list_procedures')).procedures;
  expect(listed.map(({ name }) => name).sort()).toEqual([...names, 'End of line'].sort());
  for (const { file } of listed) expect(file).toMatch(/^procedures\/(?!con\.)[a-z0-9-]{1,60}\.yaml$/);
});

test.each([
  ['create_procedure', { name: 'END OF LINE' }, 'already a procedure "End of line"'],
  ['create_procedure', { name: 'x', folder: '../..' }, 'cannot be a path'],
  ['create_procedure', { name: 'x', folder: 'NUL' }, 'cannot be a path'],
  ['create_data_point', { name: '__proto__', access: 'read', type: 'number' }, '__proto__'],
  ['create_data_point', { name: '../x', access: 'read', type: 'number' }, 'letters, digits'],
  ['create_record_type', JSON.parse('{"name":"R","fields":{"__proto__":{"type":"text"}}}'), '__proto__'],
  [
    'create_test_case',
    { procedure: 'End of line', name: 'undervoltage is logged', steps: [] },
    'already has a test case',
  ],
])('%s %j is refused, and nothing changes', async (tool, args, cause) => {
  const workspace = converter();
  await expect(onDisk(workspace).assistant(tool, args)).rejects.toThrow(cause);
  expect(filesOf(workspace)).toEqual(filesOf());
});

test('text stays as typed through a save and a load', async () => {
  const workspace = converter();
  const variants = ['0123', '1.10', 'off', 'no', '12E3'].map((version) => ({ version }));
  const steps = [{ check: 'firmware slot 0 holds version <version>' }];
  await onDisk(workspace).assistant('create_test_case', { procedure: 'End of line', name: '007', steps, variants });
  expect(
    (await onDisk(workspace).assistant('read_test_case', { procedure: 'End of line', name: '007' })).variants,
  ).toEqual(variants);
});

test('symbolic links are reported and never followed, for reading or for writing', async () => {
  const outside = writeFiles(scratch(), { 'secret.yaml': 'name: Secret\n' });
  const workspace = converter();
  symlinkSync(outside, join(workspace, 'procedures/linked'), 'junction');
  mkdirSync(join(workspace, 'review'));
  symlinkSync(outside, join(workspace, 'review/steps'), 'junction');
  expect(await check(workspace)).toMatchObject([
    { file: 'procedures/linked', message: expect.stringContaining('symbolic link') },
  ]);
  const { assistant } = onDisk(workspace);
  await expect(assistant('create_procedure', { name: 'x', folder: 'linked' })).rejects.toThrow('symbolic link');
  await expect(assistant('create_step', WAIT)).rejects.toThrow('symbolic link');
  expect(Object.keys(filesOf(outside))).toEqual(['secret.yaml']);
});
