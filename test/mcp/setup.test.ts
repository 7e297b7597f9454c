import { cpSync, mkdirSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { clientSetups } from '@benchchain/mcp-tools';
import { applySetup, planSetup } from '@benchchain/mcp-tools/setup';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { parse as parseToml } from 'smol-toml';
import { describe, expect, test } from 'vitest';
import { assistantOf, cli, start } from '../support/cli.js';
import { inMemory } from '../support/memory.js';
import { CONVERTER, converter, filesOf, scratch, writeFiles } from '../support/workspaces.js';

const read = (file) => readFileSync(file, 'utf8');
const settingsIn = (file) => (file.endsWith('.toml') ? parseToml(read(file)) : JSON.parse(read(file)));

/** A home folder of its own, and a workspace whose path has a space. */
function desk(platform = 'linux') {
  const home = scratch();
  const workspace = join(home, 'my bench');
  mkdirSync(workspace);
  const server = { node: 'C:\\Program Files\\node.exe', script: '/opt/cli.js', workspace };
  const plan = (client, target = server, options) =>
    planSetup(client, target, { machine: { platform, home, env: {} }, ...options });
  return { home, workspace, server, plan };
}

function homeEnv(home) {
  const unset = [
    'XDG_CONFIG_HOME',
    'APPDATA',
    'LOCALAPPDATA',
    'CODEX_HOME',
    'CLAUDE_CONFIG_DIR',
    'CLINE_MCP_SETTINGS_PATH',
    'BENCHCHAIN_TOKEN',
  ];
  return { env: { HOME: home, USERPROFILE: home, ...Object.fromEntries(unset.map((name) => [name, ''])) } };
}

const opened = (folder) => ({ env: { BENCHCHAIN_OPEN_FOLDER: folder } });

test.each([
  ['claude-code', 'my bench/.mcp.json', 'mcpServers', { type: 'stdio', ...opened(`\${CLAUDE_PROJECT_DIR:-.}`) }],
  ['claude-desktop', '.config/Claude/claude_desktop_config.json', 'mcpServers', {}],
  ['vscode', 'my bench/.vscode/mcp.json', 'servers', { type: 'stdio', ...opened(`\${workspaceFolder}`) }],
  ['cursor', 'my bench/.cursor/mcp.json', 'mcpServers', { type: 'stdio', ...opened(`\${workspaceFolder}`) }],
  ['codex', 'my bench/.codex/config.toml', 'mcp_servers', { startup_timeout_sec: 30, ...opened('.') }],
  ['cline', '.cline/data/settings/cline_mcp_settings.json', 'mcpServers', {}],
])('%s gets its entry on stdio, once', (client, path, root, more) => {
  const { home, workspace, server, plan } = desk();
  expect([applySetup(plan(client)), applySetup(plan(client))]).toEqual([true, false]);
  const args = [server.script, 'mcp', '-w', workspace, ...(client === 'cursor' ? ['--compact'] : [])];
  expect(settingsIn(join(home, path))).toEqual({ [root]: { benchchain: { ...more, command: server.node, args } } });
});

describe('over HTTP', () => {
  const url = 'https://station.example/api/mcp';
  const headers = { Authorization: 'Bearer secret-1' };
  const bridge = ['-y', 'mcp-remote', url, '--header', `Authorization:\${BENCHCHAIN_AUTH}`];

  test.each([
    ['claude-code', '.claude.json', { type: 'http', url, headers }],
    ['cursor', '.cursor/mcp.json', { url: `${url}?compact=1`, headers }],
    ['codex', '.codex/config.toml', { url, http_headers: headers, startup_timeout_sec: 30 }],
    ['cline', '.cline/data/settings/cline_mcp_settings.json', { type: 'streamableHttp', url, headers }],
    [
      'claude-desktop',
      '.config/Claude/claude_desktop_config.json',
      { command: 'npx', args: bridge, env: { BENCHCHAIN_AUTH: headers.Authorization } },
    ],
  ])('%s keeps its token outside the workspace, for its owner only', (client, path, entry) => {
    const { home, workspace, server, plan } = desk();
    applySetup(plan(client, server, { user: true }));
    applySetup(plan(client, { url: 'https://station.example/', token: 'secret-1', workspace }));
    expect(Object.values(settingsIn(join(home, path)))).toEqual([{ benchchain: entry }]);
    if (process.platform !== 'win32') expect(statSync(join(home, path)).mode & 0o077).toBe(0);
    expect(readdirSync(workspace)).toEqual([]);
  });

  test('VS Code asks for the token, so its file holds none', () => {
    const { workspace, plan } = desk();
    const file = join(
      writeFiles(workspace, { '.vscode/mcp.json': '{"inputs": [{"id": "other"}]}' }),
      '.vscode/mcp.json',
    );
    for (const token of ['secret-1', 'secret-2']) applySetup(plan('vscode', { url, token, workspace }));
    expect(read(file)).not.toContain('secret-');
    expect(settingsIn(file)).toMatchObject({
      inputs: [{ id: 'other' }, { id: 'benchchain-token', password: true }],
      servers: { benchchain: { type: 'http', url, headers: { Authorization: `Bearer \${input:benchchain-token}` } } },
    });
  });

  test('on Windows the bridge starts through cmd', () => {
    expect(desk('win32').plan('claude-desktop', { url }).entry).toMatchObject({
      command: 'cmd',
      args: ['/c', 'npx', ...bridge],
    });
  });

  test.each([
    [{ url: 'station:8080' }, 'not an http or https address'],
    [{ url: `${url}&more` }, 'a host and a path only'],
    [{ url, token: 'Bearer x' }, 'without "Bearer"'],
  ])('%j is refused', (server, message) => expect(() => desk().plan('cursor', server)).toThrow(message));
});

test('a packaged Claude Desktop gets the file that it reads, and keeps its other entries', async () => {
  const home = scratch();
  const path = 'AppData/Local/Packages/Claude_x/LocalCache/Roaming/Claude/claude_desktop_config.json';
  writeFiles(home, { [path]: '{"theme": "dark", "mcpServers": {"other": {"command": "x"}}}' });
  const { stdout } = await cli(converter(), ['setup', 'claude-desktop'], homeEnv(home));
  expect(stdout).toContain(join(home, path));
  expect(settingsIn(join(home, path))).toMatchObject({
    theme: 'dark',
    mcpServers: { other: { command: 'x' }, benchchain: {} },
  });
});

test("comments, line ends and the user's additions to the entry stay", () => {
  const { workspace, server, plan } = desk();
  writeFiles(workspace, {
    '.vscode/mcp.json':
      '\ufeff{\r\n\t// Mine\r\n\t"servers": {\r\n\t\t"benchchain": {"command": "old", "args": ["old", "mcp", "-w", "old", "--read-only"], "env": {"A": "1"}},\r\n\t},\r\n}\r\n',
    '.codex/config.toml':
      "# Mine\nmodel = 'm'\n\n[mcp_servers.benchchain]\ncommand = 'old'\nargs = ['old', 'mcp']\nstartup_timeout_sec = 90\n\n[mcp_servers.benchchain.env]\nA = '1'\n\n# The other\n[mcp_servers.other]\ncommand = 'x'\n",
  });
  applySetup(plan('vscode'));
  applySetup(plan('codex'));
  const json = read(join(workspace, '.vscode/mcp.json'));
  expect(json).toMatch(/^\ufeff\{\r\n\t\/\/ Mine\r\n.*cli\.js.*"--read-only".*"A": "1"/s);
  expect(json).not.toMatch(/"old"|[^\r]\n/);
  const toml = read(join(workspace, '.codex/config.toml'));
  expect(toml).toMatch(/^# Mine\nmodel = 'm'\n.*# The other\n\[mcp_servers.other]/s);
  expect(parseToml(toml).mcp_servers.benchchain).toMatchObject({
    command: server.node,
    startup_timeout_sec: 90,
    env: { A: '1' },
  });
});

test.each([
  ['claude-code', '.mcp.json', '{\n"mcpServers": {', 'line 2 is not valid JSON'],
  ['claude-code', '.mcp.json', '[]', 'does not hold a JSON object'],
  ['claude-code', '.mcp.json', Buffer.from('\ufeff{}', 'utf16le'), 'utf-8'],
  ['codex', '.codex/config.toml', 'model = ', 'Invalid TOML'],
  ['codex', '.codex/config.toml', "mcp_servers = { benchchain = { command = 'x' } }", 'cannot be edited safely'],
])('a file of %s that cannot be edited is left as it is (%#)', (client, path, content, cause) => {
  const { workspace, plan } = desk();
  writeFiles(workspace, { [path]: content });
  expect(() => applySetup(plan(client))).toThrow(new RegExp(`was left as it is: .*${cause}`));
  expect(readFileSync(join(workspace, path))).toEqual(Buffer.from(content));
});

test('the entry starts the server from any folder, with no shell and no PATH', async () => {
  const { home, workspace } = desk();
  cpSync(CONVERTER, workspace, { recursive: true });
  const { file } = (await cli(workspace, ['setup', 'cursor', '--json'], homeEnv(home))).json;
  const { command, args } = settingsIn(file).mcpServers.benchchain;
  expect([command, args[0]].every(isAbsolute)).toBe(true);
  const client = new Client({ name: 'cursor', version: '1' });
  await client.connect(new StdioClientTransport({ command, args, cwd: scratch(), env: { PATH: '' } }));
  expect((await assistantOf(client).ok('about')).counts.procedures).toBe(1);
  expect((await client.listTools()).tools.length).toBeLessThanOrEqual(40);
});

test('the entry for a URL reaches a station server, with the compact list for Cursor', async () => {
  const [home, workspace] = [scratch(), converter()];
  const { output } = start(workspace, ['serve', '--port', '0']);
  const { token } = (await cli(workspace, ['token', 'create', 'cursor', '--role', 'viewer', '--json'])).json;
  const address = () => /http:\/\/[\w.]+:\d+/.exec(output.stdout)?.[0];
  await expect.poll(address, { timeout: 30_000 }).toBeDefined();
  const { file } = (await cli(home, ['setup', 'cursor', '--url', address(), '--token', token, '--json'], homeEnv(home)))
    .json;
  const { url, headers } = settingsIn(file).mcpServers.benchchain;
  const client = new Client({ name: 'cursor', version: '1' });
  await client.connect(new StreamableHTTPClientTransport(new URL(url), { requestInit: { headers } }));
  expect((await assistantOf(client).ok('call_read_tool', { tool: 'about' })).you).toContain('viewer');
});

test('--print-only and show write nothing, and bad usage is named', async () => {
  const [home, workspace] = [scratch(), converter()];
  const run = (...args) => cli(workspace, ['setup', ...args], homeEnv(home));
  const [printed, shown, misspelt, tokenless] = await Promise.all([
    run('cline', '--print-only'),
    run('show', '--json'),
    run('curser'),
    run('codex', '--url', 'https://station.example'),
  ]);
  expect(shown.json).toMatchObject(printed.json.mcpServers.benchchain);
  expect(misspelt).toMatchObject({ code: 2, stderr: expect.stringContaining('Did you mean "cursor"?') });
  expect(tokenless).toMatchObject({ code: 2, stderr: expect.stringContaining('needs a token') });
  expect([readdirSync(home), filesOf(workspace)]).toEqual([[], filesOf()]);
});

test('client_setups gives a snippet and a command for each client, to people only', async () => {
  const { server } = desk();
  const { person, assistant } = inMemory({}, { operations: [clientSetups(() => server)] });
  const local = (await person('client_setups')).clients;
  expect(local.map(({ snippet }) => snippet.includes('/opt/cli.js'))).toEqual(Array(6).fill(true));
  const [remote] = (await person('client_setups', { url: 'https://station.example/api/mcp' })).clients;
  expect(remote.command).toBe(
    "benchchain setup claude-code --url 'https://station.example/api/mcp' --token YOUR_TOKEN",
  );
  await expect(assistant('client_setups')).rejects.toThrow('for a person only');
});
