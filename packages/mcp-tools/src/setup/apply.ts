import { isRecord } from '@benchchain/schema';
import { parse as parseToml } from 'smol-toml';
import type { Entry } from './clients.js';
import { parseSettings, valueAt, withJsonValue } from './json-file.js';
import { SERVER_NAME, type SetupPlan } from './plan.js';
import { editFile } from './text-file.js';
import { withTomlTable } from './toml-file.js';

/** The keys that say how a server is reached. They go when an entry changes between stdio and HTTP. */
const CONNECTION_KEYS = new Set(['type', 'command', 'args', 'cwd', 'url', 'headers', 'http_headers']);

/**
 * Writes the entry into the client's file, and says whether that changed it. Other servers and comments stay, and so
 * does what the user added to this entry. `replaces` can spare an entry that is there.
 */
export function applySetup(plan: SetupPlan, replaces: (old: Entry | undefined) => boolean = () => true): boolean {
  const { file, format, root, inputs, secret } = plan;
  const edit = (text: string): string => {
    const settings = format === 'toml' ? parseToml(text) : parseSettings(text);
    const found = valueAt(settings, [root, SERVER_NAME]);
    const old = isRecord(found) ? found : undefined;
    if (!replaces(old)) return text;
    const entry = merged(old ?? {}, plan.entry);
    if (format === 'toml') return withTomlTable(text, [root, SERVER_NAME], entry);
    const edited = withJsonValue(text, [root, SERVER_NAME], entry);
    const asked = Array.isArray(settings.inputs) ? (settings.inputs as Entry[]) : [];
    const missing = inputs?.filter(({ id }) => !asked.some((input) => input.id === id)) ?? [];
    return missing.length > 0 ? withJsonValue(edited, ['inputs'], [...asked, ...missing]) : edited;
  };
  return editFile(file, edit, secret ? 0o600 : undefined);
}

/** The arguments of an entry that starts this command, from `mcp` on. */
export function flagsOf({ args }: Entry): string[] | undefined {
  return Array.isArray(args) && args.includes('mcp') ? args.slice(args.indexOf('mcp') + 1) : undefined;
}

export const isWorkspaceFlag = (flag: string | undefined): boolean => flag === '-w' || flag === '--workspace';

function merged(old: Entry, entry: Entry): Entry {
  const flags = flagsOf(old);
  const { args } = entry;
  if (!flags || !flagsOf(entry) || !Array.isArray(args)) {
    const added = Object.entries(old).filter(([key]) => !CONNECTION_KEYS.has(key) && key !== 'env');
    return { ...Object.fromEntries(added), ...entry };
  }
  // A flag such as --read-only was put there on purpose.
  const own = flags.filter(
    (flag, at) => !isWorkspaceFlag(flag) && !isWorkspaceFlag(flags[at - 1]) && !args.includes(flag),
  );
  const env = isRecord(entry.env) && isRecord(old.env) && { env: { ...entry.env, ...old.env } };
  return { ...entry, ...old, command: entry.command, args: [...args, ...own], ...env };
}
