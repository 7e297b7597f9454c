import { join } from 'node:path';
import { appData, claudeDesktopFolder, type Machine } from './machine.js';

export type Entry = Record<string, unknown>;

/** How one assistant program is told of a server. */
export interface Client {
  title: string;
  /** The key under which its file lists servers. */
  root: string;
  /** Its file in a project folder, if it reads one. */
  projectFile?: string;
  /** How that file names the folder that the client has open. By default it starts the server there. */
  openFolder?: string;
  userFile(machine: Machine): string;
  /** It objects to more than 40 tools from one server. */
  compact?: boolean;
  /** Keys of a stdio entry besides the command and its arguments. */
  stdio: Entry;
  http(url: string, authorization: string, machine: Machine): Entry;
  /** It asks for the token and keeps it itself, so the file holds none. */
  asksForToken?: boolean;
  /** What the user does next. */
  next: string;
}

export const TOKEN_INPUT = {
  type: 'promptString',
  id: 'benchchain-token',
  description: 'Benchchain token',
  password: true,
};

const headers = (Authorization: string): Entry => ({ headers: { Authorization } });

/** Claude Desktop's file starts local programs only, so mcp-remote bridges to the URL. */
function throughBridge(url: string, authorization: string, { platform }: Machine): Entry {
  const plain = url.startsWith('http:') ? ['--allow-http'] : [];
  // The value goes through the environment, since a space in an argument does not survive on Windows.
  const args = ['-y', 'mcp-remote', url, ...plain, '--header', `Authorization:\${BENCHCHAIN_AUTH}`];
  const start = platform === 'win32' ? { command: 'cmd', args: ['/c', 'npx', ...args] } : { command: 'npx', args };
  return { ...start, env: { BENCHCHAIN_AUTH: authorization } };
}

const TABLE = {
  'claude-code': {
    title: 'Claude Code',
    root: 'mcpServers',
    projectFile: '.mcp.json',
    openFolder: `\${CLAUDE_PROJECT_DIR:-.}`,
    userFile: ({ home, env }) => join(env.CLAUDE_CONFIG_DIR || home, '.claude.json'),
    stdio: { type: 'stdio' },
    http: (url, authorization) => ({ type: 'http', url, ...headers(authorization) }),
    next: 'Start Claude Code, allow the server if it asks, and look for it under /mcp.',
  },
  'claude-desktop': {
    title: 'Claude Desktop',
    root: 'mcpServers',
    userFile: (machine) => join(claudeDesktopFolder(machine), 'claude_desktop_config.json'),
    stdio: {},
    http: throughBridge,
    next: 'Quit Claude Desktop and start it again.',
  },
  vscode: {
    title: 'VS Code',
    root: 'servers',
    projectFile: '.vscode/mcp.json',
    openFolder: `\${workspaceFolder}`,
    userFile: (machine) => join(appData(machine), 'Code', 'User', 'mcp.json'),
    stdio: { type: 'stdio' },
    http: (url) => ({ type: 'http', url, ...headers(`Bearer \${input:${TOKEN_INPUT.id}}`) }),
    asksForToken: true,
    next: 'Open the folder in VS Code, and trust the server when it asks.',
  },
  cursor: {
    title: 'Cursor',
    root: 'mcpServers',
    projectFile: '.cursor/mcp.json',
    openFolder: `\${workspaceFolder}`,
    userFile: ({ home }) => join(home, '.cursor', 'mcp.json'),
    compact: true,
    stdio: { type: 'stdio' },
    http: (url, authorization) => ({ url, ...headers(authorization) }),
    next: 'Restart Cursor, and switch the server on in its MCP settings.',
  },
  codex: {
    title: 'Codex',
    root: 'mcp_servers',
    projectFile: '.codex/config.toml',
    userFile: ({ home, env }) => join(env.CODEX_HOME || join(home, '.codex'), 'config.toml'),
    stdio: { startup_timeout_sec: 30 },
    http: (url, Authorization) => ({ url, http_headers: { Authorization } }),
    next: "Restart Codex. It reads a folder's own settings only once you have trusted the folder.",
  },
  cline: {
    title: 'Cline',
    root: 'mcpServers',
    userFile: ({ home, env }) =>
      env.CLINE_MCP_SETTINGS_PATH || join(home, '.cline', 'data', 'settings', 'cline_mcp_settings.json'),
    stdio: {},
    http: (url, authorization) => ({ type: 'streamableHttp', url, ...headers(authorization) }),
    next: 'Restart Cline. If the server does not show, paste the entry under MCP Servers > Configure.',
  },
} satisfies Record<string, Client>;

export type ClientName = keyof typeof TABLE;
export const CLIENTS: Readonly<Record<ClientName, Client>> = TABLE;
export const CLIENT_NAMES = Object.keys(CLIENTS) as ClientName[];
