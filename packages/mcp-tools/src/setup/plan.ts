import { join } from 'node:path';
import { quote, refuse } from '@benchchain/schema';
import { stringify } from 'smol-toml';
import { CLIENTS, type Client, type ClientName, type Entry, TOKEN_INPUT } from './clients.js';
import { type Machine, thisMachine } from './machine.js';

export const SERVER_NAME = 'benchchain';
const TOKEN_PLACEHOLDER = 'YOUR_TOKEN';

/** A server that the client starts. Every path is absolute, since clients start it from anywhere and with no shell. */
export interface LocalServer {
  node: string;
  script: string;
  workspace: string;
}

export interface RemoteServer {
  url: string;
  token?: string;
  workspace?: string;
}

export interface SetupOptions {
  /** Writes the user's own settings, also for a client that reads a project's. */
  user?: boolean;
  machine?: Machine;
}

/** What `setup` would write. */
export interface SetupPlan {
  client: ClientName;
  title: string;
  file: string;
  format: 'json' | 'toml';
  root: string;
  entry: Entry;
  inputs?: Entry[];
  /** The entry holds a token, so only its owner may read the file. */
  secret: boolean;
  /** The text to paste, for setting up by hand. */
  snippet: string;
  notes: string[];
}

export function launchOf({ node, script, workspace }: LocalServer): { command: string; args: string[] } {
  return { command: node, args: [script, 'mcp', '-w', workspace] };
}

export function planSetup(name: ClientName, server: LocalServer | RemoteServer, options: SetupOptions = {}): SetupPlan {
  const { user, machine = thisMachine() } = options;
  const client = CLIENTS[name];
  const { title, root, projectFile, asksForToken, next } = client;
  const remote = 'url' in server;
  const secret = remote && !asksForToken;
  // A token never goes into a project folder, which is likely a repository.
  const inProject = !user && !secret && projectFile && server.workspace;
  const file = inProject ? join(inProject, projectFile) : client.userFile(machine);
  const entry = remote ? remoteEntry(client, server, machine) : localEntry(client, server, Boolean(inProject));
  const inputs = remote && asksForToken ? [TOKEN_INPUT] : undefined;
  const format = file.endsWith('.toml') ? 'toml' : 'json';
  const settings = { ...(inputs && { inputs }), [root]: { [SERVER_NAME]: entry } };
  const snippet = format === 'toml' ? stringify(settings).trim() : JSON.stringify(settings, null, 2);
  const notes = [
    next,
    ...(inputs ? [`${title} asks for the token once and keeps it, so the file holds none.`] : []),
    ...(secret && projectFile
      ? [`In a folder whose ${projectFile} has its own ${SERVER_NAME} entry, that one is used.`]
      : []),
  ];
  return { client: name, title, file, format, root, entry, inputs, secret, snippet, notes };
}

/** An entry in a project goes along when the folder is copied, so it also tells the server which folder is open. */
function localEntry({ stdio, compact, openFolder = '.' }: Client, server: LocalServer, inProject: boolean): Entry {
  const { command, args } = launchOf(server);
  const env = inProject && { env: { BENCHCHAIN_OPEN_FOLDER: openFolder } };
  return { ...stdio, command, args: compact ? [...args, '--compact'] : args, ...env };
}

function remoteEntry(client: Client, { url, token = TOKEN_PLACEHOLDER }: RemoteServer, machine: Machine): Entry {
  const address = URL.canParse(url) ? new URL(url) : undefined;
  if (!address || !/^https?:$/.test(address.protocol))
    refuse(
      'invalid',
      `${quote(url)} is not an http or https address.`,
      'Give one like https://station.example/api/mcp.',
    );
  // On Windows the address passes through cmd.
  if (address.username || address.search || address.hash || /[&|^<>()!]/.test(address.href))
    refuse('invalid', 'The address must be a host and a path only.', 'Give the token with --token.');
  if (!/^[\w.~+/=-]+$/.test(token))
    refuse('invalid', 'The token holds characters that no token has.', 'Give it alone, without "Bearer".');
  address.pathname = address.pathname.replace(/\/+$/, '') || '/api/mcp';
  if (client.compact) address.searchParams.set('compact', '1');
  return client.http(address.href, `Bearer ${token}`, machine);
}
