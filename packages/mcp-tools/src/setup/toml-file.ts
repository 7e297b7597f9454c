import { isRecord, refuse, sameData } from '@benchchain/schema';
import { parse, stringify } from 'smol-toml';

/** Replaces one table and those under it. All other text stays, comments included. */
export function withTomlTable(text: string, [root, name]: [string, string], table: Record<string, unknown>): string {
  const settings = parse(text);
  const wanted = { ...settings, [root]: { ...(isRecord(settings[root]) ? settings[root] : {}), [name]: table } };
  if (sameData(settings, wanted)) return text;
  const ours = new RegExp(`^\\s*\\[\\s*["']?${root}["']?\\s*\\.\\s*["']?${name}["']?\\s*[.\\]]`);
  const kept = text
    .split(/^(?=[ \t]*\[)/m)
    .map((section) => (ours.test(section) ? (section.match(/^[ \t]*#.*\n?/gm) ?? []).join('') : section))
    .join('')
    .trimEnd();
  const edited = `${kept && `${kept}\n\n`}${stringify({ [root]: { [name]: table } }).trim()}\n`;
  return holds(edited, wanted)
    ? edited
    : refuse('invalid', `${root}.${name} is not written as a [table] of its own, so it cannot be edited safely`);
}

function holds(text: string, settings: object): boolean {
  try {
    return sameData(parse(text), settings);
  } catch {
    return false;
  }
}
