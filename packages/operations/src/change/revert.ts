import {
  type Change,
  type Draft,
  declareReversal,
  dependantsOf,
  describeSubject,
  FORMER_NAMES_FILE,
  restoreVersions,
  subjectKey,
  subjectOf,
  type Version,
  versionFinder,
} from '@benchchain/chain';
import { isTagged, withTag } from '@benchchain/marking';
import { listed, type Reason, refuse, refuseAll } from '@benchchain/schema';
import { readSummary } from '../run/recorded.js';
import type { State } from '../store.js';
import type { Context } from '../workbench.js';
import { isBookkeeping, type Planning } from './apply.js';
import { type HistoryEntry, historyKey, historyTouched, requireHistory } from './history.js';
import { sameUntagged } from './since.js';
import { type FileUndo, isAsLeft, undoFile } from './undo.js';

const MOST_CONFLICTS = 20;

/** Takes a history entry back: byte for byte where its files are as it left them, or else subject by subject. */
export function planRevert(draft: Draft, id: number, context: Context & Planning): void {
  const { entry, detail } = requireHistory(context.store.state, id);
  if (detail.files.length === 0)
    refuse('invalid', `History entry ${id} changed no file, so there is nothing to revert.`);
  if (context.actor.kind === 'assistant' && entry.actor.kind !== 'assistant')
    refuse(
      'forbidden',
      `History entry ${id} is the work of ${entry.actor.name}, which an assistant may not revert.`,
      'Ask a person to.',
    );
  const untouched = (file: FileUndo): boolean => isAsLeft(file, draft.readFile(file.path));
  const content = detail.files.filter(({ path }) => !isBookkeeping(path));
  const exact = content.every(untouched);
  const changes = exact ? detail.changes : asTheyStand(draft, detail.changes, id, context.store.state);
  const restored = exact ? content : content.filter((file) => isOtherFile(file, changes));
  const earlier = restored.map(
    (file) =>
      [file.path, untouched(file) ? undoFile(file, draft.readFile(file.path)) : textBefore(file, changes)] as const,
  );
  revertChanges(draft, changes, () => {
    if (!exact) restoreVersions(draft, changes);
    for (const [path, bytes] of earlier) draft.writeFile(path, bytes);
  });
  const books = restorableBooks(
    entry,
    detail.files.filter(({ path }) => isBookkeeping(path)),
    context,
  );
  for (const file of exact && books.every(untouched) ? books : [])
    context.restoreBook(file.path, undoFile(file, draft.readFile(file.path)));
  // Every subject is as the rename left it and nothing else depends on the new name, so this is a rename too.
  draft.keepsMeaning = detail.keeps_meaning;
}

/** Takes changes back with `undo`, unless something else has come to depend on them. */
export function revertChanges(draft: Draft, changes: readonly Change[], undo: () => void): void {
  refuseAll(dependantsOf(draft.model, changes, undo).slice(0, MOST_CONFLICTS));
  declareReversal(draft, changes);
}

/** Only a person ends a review, and a run made since a rename needs the log to find its cases again. */
function restorableBooks(
  { at }: HistoryEntry,
  files: readonly FileUndo[],
  { actor, store: { runs } }: Context,
): FileUndo[] {
  const [log, marks] = [
    files.filter(({ path }) => path === FORMER_NAMES_FILE),
    files.filter(({ path }) => path !== FORMER_NAMES_FILE),
  ];
  const latest = log.length > 0 ? runs.ids().at(-1) : undefined;
  const runSince = latest !== undefined && readSummary(runs, latest).started_at >= at;
  return [...(runSince ? [] : log), ...(actor.kind === 'assistant' ? [] : marks)];
}

function isOtherFile({ path }: FileUndo, changes: readonly Change[]): boolean {
  return changes.some((change) => subjectOf(change).kind === 'file' && subjectOf(change).name === path);
}

/** For a text file that differs from what was left only in its line ends. */
function textBefore({ path }: FileUndo, changes: readonly Change[]): string | undefined {
  return changes.find(({ before }) => before?.kind === 'file' && before.name === path)?.before?.content as
    | string
    | undefined;
}

/** The changes with each subject as it is now. Refuses where one was changed again. */
function asTheyStand(draft: Draft, changes: readonly Change[], id: number, state: State): Change[] {
  const find = versionFinder(draft);
  const conflicts: Version[] = [];
  const standing = changes.map(({ before, after }): Change => {
    const now = find((after ?? before) as Version);
    const movedOn =
      now && after && after.kind !== 'case' && before && before.file !== after.file && now.file !== after.file;
    if (movedOn || !sameUntagged(withLf(now?.content), withLf(after?.content)))
      conflicts.push((after ?? before) as Version);
    if (!before || !after || !now || typeof before.content === 'string') return { before, after: now };
    // What an assistant has touched since stays tagged.
    const tagged = isTagged(before.content) || (isTagged(now.content) && !isTagged(after.content));
    const file = before.file === after.file ? now.file : before.file;
    return {
      before: { ...before, file, content: withTag(before.content, tagged) },
      after: { ...now, placed: after.placed },
    };
  });
  refuseAll(conflicts.slice(0, MOST_CONFLICTS).map((subject) => conflictOver(subject, id, state)));
  return standing;
}

function withLf(content: Version['content'] | undefined): Version['content'] | undefined {
  return typeof content === 'string' ? content.replaceAll('\r\n', '\n') : content;
}

function conflictOver(subject: Version, id: number, state: State): Reason {
  const keys = [subject, { kind: 'procedure' as const, name: subject.procedure ?? '' }].map(subjectKey);
  const later = [...historyTouched(state).scan({ after: historyKey(id) })].filter(([, touched]) =>
    keys.some((key) => touched.includes(key)),
  );
  const cause = later.length > 0 ? `in history entry ${listed(later.map(([key]) => String(Number(key))))}` : 'by hand';
  const fix = 'Revert the later change first, or edit it as it is now.';
  return { code: 'conflict', message: `The ${describeSubject(subject)} was changed again since, ${cause}.`, fix };
}
