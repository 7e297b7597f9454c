import { quote, refuse } from '@benchchain/schema';
import { type Change, type Subject, subjectKey, subjectOf } from './edit/change.js';
import type { Draft } from './edit/draft.js';

/** A tracked log of renames, one JSON object a line, by which past runs stay attached to what they ran. */
export const FORMER_NAMES_FILE = 'former-names.jsonl';

export interface Rename {
  at: string;
  from: Subject;
  to: Subject;
}

export function recordRenames(draft: Draft, changes: readonly Change[], at: string): void {
  const renames = changes.flatMap(({ before, after }): Rename[] => {
    if (!before || !after || subjectKey(before) === subjectKey(after)) return [];
    return [{ at, from: subjectOf({ before }), to: subjectOf({ after }) }];
  });
  if (renames.length === 0) return;
  const lines = renames.map((rename) => `${JSON.stringify(rename)}\n`);
  const log = draft.readText(FORMER_NAMES_FILE) ?? '';
  draft.writeFile(FORMER_NAMES_FILE, log + (log === '' || log.endsWith('\n') ? '' : '\n') + lines.join(''));
}

export function parseRenames(text: string | undefined): Rename[] {
  const lines = (text ?? '')
    .split('\n')
    .map((line) => line.trim())
    .filter((line) => line.startsWith('{'));
  return lines.map(parseRename).sort((a, b) => (a.at < b.at ? -1 : Number(a.at > b.at)));
}

function parseRename(line: string): Rename {
  try {
    const rename = JSON.parse(line);
    if (typeof rename.at === 'string' && rename.from.name && rename.to.name) return rename;
  } catch {}
  return refuse('findings', `${FORMER_NAMES_FILE} has a damaged line: ${quote(line)}.`, 'Restore or remove it.');
}
