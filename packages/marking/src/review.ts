import {
  type Change,
  type Document,
  type Draft,
  type Entry,
  type Subject,
  subjectKey,
  subjectOf,
  type Version,
  versionFinder,
  versionsOf,
} from '@benchchain/chain';
import { ALL_KINDS, hashOf } from '@benchchain/schema';
import { type Mark, MarkFiles, markKey } from './marks.js';
import { isTagged, setTags } from './tag.js';

/** The difference between something as it was last reviewed and as it is now. */
export interface Unreviewed extends Change {
  subject: Subject;
  deleted?: true;
  by: string[];
  since?: string;
}

/** Everything that awaits review: what has a mark, and what carries the tag without one. The draft is only read. */
export function listUnreviewed(draft: Draft): Unreviewed[] {
  const files = new MarkFiles(draft);
  const marks = new Map<string, Mark>();
  // A subject that was moved by hand has marks in two files.
  for (const [key, mark] of files.files().flatMap((file) => [...files.of(file)])) {
    const other = marks.get(key);
    const earliest = other && other.since <= mark.since ? other : mark;
    marks.set(key, { ...earliest, by: [...new Set([...(other?.by ?? []), ...mark.by])] });
  }
  const unmarked = ALL_KINDS.flatMap((kind) => draft.model.documents(kind).flatMap(taggedIn))
    .filter((after) => !marks.has(subjectKey(after)))
    .map((after): Unreviewed => ({ subject: subjectOf({ after }), after, by: [] }));
  const find = versionFinder(draft);
  const marked = [...marks.values()].map(({ placed, ...mark }): Unreviewed => {
    const after = mark.deleted ? undefined : find(mark.subject);
    return { ...mark, after: after && placed ? { ...after, placed } : after };
  });
  return [...marked.filter(({ before, after }) => before || after), ...unmarked];
}

const tagged = new WeakMap<Entry, Version[]>();

function taggedIn({ entries }: Document): Version[] {
  return entries.flatMap((entry) => {
    const versions = tagged.get(entry) ?? versionsOf(entry).filter(({ content }) => isTagged(content));
    tagged.set(entry, versions);
    return versions;
  });
}

/** Names a change together with its content, so that accepting it cannot accept a later change unseen. */
export function reviewId(change: Unreviewed): string {
  const { content, placed, position } = change.after ?? {};
  return hashOf(markKey(change) + JSON.stringify([content, placed && position])).slice(0, 12);
}

/** Ends the review of these changes: their marks go, and so does the tag. */
export function acceptChanges(draft: Draft, accepted: readonly Unreviewed[]): void {
  dropMarks(draft, accepted);
  setTags(
    draft,
    accepted.flatMap(({ after }) => after ?? []),
    false,
  );
}

export function dropMarks(draft: Draft, changes: readonly Unreviewed[]): void {
  const files = new MarkFiles(draft);
  const keys = new Set(changes.map(markKey));
  for (const file of files.files()) {
    const marks = files.of(file);
    for (const key of marks.keys()) if (keys.has(key)) marks.delete(key);
  }
  files.save();
}
