import { resolve } from 'node:path';
import { applySetup, CLIENT_NAMES, CLIENTS, launchOf, planSetup, type SetupPlan } from '@benchchain/mcp-tools/setup';
import { didYouMean, listed, messageOf, quote, refuse } from '@benchchain/schema';
import { findWorkspace } from '@benchchain/workspace';
import { openWorkspace } from '../open-workspace.js';
import { asUsage, type GlobalOptions, print } from '../output.js';
import { localServer } from './local-server.js';

export interface SetupOptions extends GlobalOptions {
  printOnly?: boolean;
  user?: boolean;
  url?: string;
  token?: string;
}

const OTHER_NAMES: Record<string, string> = { 'vs-code': 'vscode', copilot: 'vscode' };

export async function setup(given: string, options: SetupOptions): Promise<void> {
  if (given === 'show') return show(options);
  const plan = await asUsage(() => planFor(given, options));
  const { file, title, snippet, notes } = plan;
  if (options.printOnly) {
    if (!options.json) console.error(`For ${file}:`);
    return print(options, { ...plan, written: false }, () => snippet);
  }
  let written: boolean;
  try {
    written = applySetup(plan);
  } catch (error) {
    return refuse('invalid', messageOf(error), 'Correct it, or get the entry with --print-only and add it by hand.');
  }
  const done = written ? `Set up ${title} in ${file}.` : `${title} is already set up in ${file}.`;
  const paste = plan.client === 'cline' && !plan.secret ? [snippet] : [];
  print(options, { client: plan.client, file, written, notes }, () => [done, ...notes, ...paste].join('\n'));
}

async function planFor(given: string, options: SetupOptions): Promise<SetupPlan> {
  const { url, user, printOnly, token = process.env.BENCHCHAIN_TOKEN || undefined } = options;
  const wanted = given.toLowerCase();
  const name =
    CLIENT_NAMES.find((known) => known === wanted || known === OTHER_NAMES[wanted]) ??
    refuse(
      'not-found',
      `There is no client ${quote(given)}.`,
      didYouMean(given, CLIENT_NAMES, `There are ${listed(CLIENT_NAMES)}.`),
    );
  if (url === undefined) {
    if (options.token !== undefined) refuse('invalid', 'A token is for a server over HTTP.', 'Give its --url too.');
    return planSetup(name, localServer((await openWorkspace(options)).root), { user });
  }
  if (token === undefined && !printOnly && !CLIENTS[name].asksForToken)
    refuse(
      'invalid',
      'A server over HTTP needs a token.',
      'Give --token or set BENCHCHAIN_TOKEN; `benchchain token create` makes one.',
    );
  const workspace = options.workspace ? resolve(options.workspace) : findWorkspace(process.cwd());
  return planSetup(name, { url, token, workspace }, { user });
}

async function show(options: GlobalOptions): Promise<void> {
  const { command, args } = launchOf(localServer((await openWorkspace(options)).root));
  print(options, { transport: 'stdio', command, args }, () =>
    ['transport: stdio', `command: ${command}`, `args: ${JSON.stringify(args)}`].join('\n'),
  );
}
