import { cpSync, existsSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { SKILLS } from '@benchchain/mcp-tools';
import { editorSchemas, writeWorkspaceFiles } from '@benchchain/mcp-tools/setup';
import { AjvJsonSchemaValidator } from '@modelcontextprotocol/sdk/validation/ajv';
import { expect, test } from 'vitest';
import { parse as parseYaml } from 'yaml';
import { CLI, cli, connect } from '../support/cli.js';
import { filesOf, ROOT, scratch, workspaceOf, writeFiles } from '../support/workspaces.js';
import { wire } from './support.js';

const write = (workspace, options) => writeWorkspaceFiles({ node: process.execPath, script: CLI, workspace }, options);

test("init writes the guidance beside the user's own text and entries, and a second init changes nothing", async () => {
  const folder = writeFiles(scratch(), {
    'AGENTS.md': '# Ours\n\nWear a wrist strap.',
    '.mcp.json': '{"mcpServers": {"other": {"command": "x"}}}',
    '.vscode/settings.json': '{\n  // Ours\n  "editor.tabSize": 2\n}',
  });
  expect((await cli(folder, ['init'])).code).toBe(0);
  const files = filesOf(folder);
  expect(files['AGENTS.md']).toMatch(/^# Ours\n\nWear a wrist strap\.\n\n.*The chain/s);
  expect(files['CLAUDE.md']).toContain('@AGENTS.md');
  expect(Object.keys(JSON.parse(files['.mcp.json']).mcpServers)).toEqual(['other', 'benchchain']);
  expect(JSON.parse(files['.vscode/mcp.json']).servers.benchchain.args).toEqual([CLI, 'mcp', '-w', folder]);
  expect(files['.vscode/settings.json']).toMatch(/\/\/ Ours.*"\.\/\.vscode\/schemas\/step\.schema\.json": "steps\//s);
  for (const { name, description } of SKILLS) {
    const text = files[`.claude/skills/benchchain-${name}/SKILL.md`];
    expect(parseYaml(text.split('---\n')[1])).toEqual({ name: `benchchain-${name}`, description });
    expect(files[`.agents/skills/benchchain-${name}/SKILL.md`]).toBe(text);
  }
  const [again, check, schema] = await Promise.all(
    [['init', '--json'], ['check'], ['schema', 'step']].map((args) => cli(folder, args)),
  );
  expect([again.json.written, check.code, filesOf(folder)]).toEqual([[], 0, files]);
  expect(schema.json).toEqual(JSON.parse(files['.vscode/schemas/step.schema.json']));
});

test('a server renews what is stale in a copied folder, and adds nothing', async () => {
  const [original, copy] = [workspaceOf(), scratch()];
  write(original);
  cpSync(original, copy, { recursive: true });
  const current = filesOf(copy)['AGENTS.md'];
  writeFiles(copy, {
    'AGENTS.md': `Before\n${current.replace('The chain', 'Old words')}After\n`,
    'CLAUDE.md': 'Ours only',
  });
  rmSync(join(copy, '.agents'), { recursive: true });
  await connect(copy);
  await expect
    .poll(() => filesOf(copy)['.vscode/mcp.json'], { timeout: 30_000 })
    .not.toBe(filesOf(original)['.vscode/mcp.json']);
  const files = filesOf(copy);
  expect(files['AGENTS.md']).toBe(`Before\n${current}After\n`);
  expect(JSON.parse(files['.mcp.json']).mcpServers.benchchain.args.at(-1)).toBe(copy);
  expect([files['CLAUDE.md'], existsSync(join(copy, '.agents'))]).toEqual(['Ours only', false]);
});

test('the entry in a copy serves the copy, and serves the folder it names when started outside any workspace', async () => {
  const [original, copy] = [workspaceOf(), scratch()];
  write(original);
  cpSync(original, copy, { recursive: true });
  const { args, env } = JSON.parse(filesOf(copy)['.mcp.json']).mcpServers.benchchain;
  const create = async (cwd, name) => {
    // As the client expands it.
    const expanded = Object.fromEntries(
      Object.entries(env).map(([key, value]) => [key, value.replace(/\$\{.*\}/, cwd)]),
    );
    const server = wire(cwd, args.slice(2), { env: expanded });
    await server.initialize();
    await server.call('create_procedure', { name });
    return [copy, original].filter((folder) => existsSync(join(folder, `procedures/${name}.yaml`)));
  };
  expect(await Promise.all([create(copy, 'a'), create(scratch(), 'b')])).toEqual([[copy], [original]]);
});

test("a damaged file, a link and an entry in the user's own form are left alone", () => {
  const own = {
    '.mcp.json': '{"mcpServers": {"benchchain": {"command": "benchchain", "args": ["mcp"]}}}',
    '.vscode/mcp.json': '{oops',
  };
  const folder = workspaceOf(own);
  symlinkSync('AGENTS.md', join(folder, 'CLAUDE.md'));
  expect(write(folder).problems).toEqual([expect.stringMatching(/mcp\.json was left as it is: line 1/)]);
  expect(filesOf(folder)).toMatchObject(own);
  const rules = readFileSync(join(folder, 'CLAUDE.md'), 'utf8');
  expect(rules).toContain('The chain');
  writeFiles(folder, { 'AGENTS.md': rules.replace('<!-- benchchain:end -->', 'Ours') });
  expect(write(folder).problems[0]).toContain('benchchain:end --> is missing');
});

test('the editor schemas take every example file and refuse an unknown key', () => {
  const examples = Object.entries({ ...filesOf(), ...filesOf(join(ROOT, 'examples/cli/templates')) });
  let checked = 0;
  for (const { files, schema } of editorSchemas()) {
    const validate = new AjvJsonSchemaValidator().getValidator(schema);
    const pattern = new RegExp(`^([\\w-]+/)?${files.replace('**/*', '.*')}$`);
    for (const [path, text] of examples.filter(([path]) => pattern.test(path))) {
      const content = parseYaml(text);
      expect(validate(content).errorMessage, path).toBeUndefined();
      const spoilt = Array.isArray(content) ? [{ ...content[0], nmae: 'x' }] : { ...content, nmae: 'x' };
      expect(validate(spoilt).valid, path).toBe(false);
      checked++;
    }
  }
  expect(checked).toBeGreaterThan(7);
});
