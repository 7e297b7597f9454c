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
  draft.writeFile(FORMER_NAMES_FILE, (draft.readText(FORMER_NAMES_FILE) ?? '') + lines.join(''));
}

export function parseRenames(text: string | undefined): Rename[] {
  const lines = (text ?? '').split('\n').filter((line) => line.startsWith('{'));
  return lines.map((line) => JSON.parse(line) as Rename).sort((a, b) => a.at.localeCompare(b.at));
}

/** What a subject, as it was named at a time, is named now. A name that was reused since is not confused with it. */
export function currentName(renames: readonly Rename[], subject: Subject, at: string): Subject {
  let current = subject;
  for (const { at: renamed, from, to } of renames) {
    if (renamed < at) continue;
    if (subjectKey(from) === subjectKey(current)) current = to;
    else if (from.kind === 'procedure' && current.procedure === from.name) current = { ...current, procedure: to.name };
  }
  return current;
}
