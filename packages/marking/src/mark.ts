import { type Change, type Draft, subjectKey, subjectOf, type Version } from '@benchchain/chain';
import type { Actor } from '@benchchain/schema';
import { type Mark, MarkFiles } from './marks.js';
import { setTags } from './tag.js';

/**
 * Adds to a draft what its changes mean for review. An assistant's changes get the tag and a mark with their
 * earlier state; a person's only carry existing marks along through renames and moves.
 */
export function markChanges(draft: Draft, changes: readonly Change[], actor: Actor, at: string): void {
  const files = new MarkFiles(draft);
  const byAssistant = actor.kind === 'assistant';
  const earlier = changes.map(({ before }) => before && take(files, before));
  for (const { before, after } of changes) {
    if (before?.kind === 'procedure' && after) followProcedure(files, before, after);
  }
  changes.forEach((change, index) => {
    const { before, after } = change;
    const version = (after ?? before) as Version;
    // What is created under the name of something deleted is compared with that.
    const old = earlier[index] ?? (before ? undefined : take(files, version));
    const mark: Mark | undefined = old ?? (byAssistant ? { subject: version, before, by: [], since: at } : undefined);
    if (!mark || (!mark.before && !after)) return;
    const by = byAssistant ? [...new Set([...mark.by, actor.name])] : mark.by;
    files.of(version.file).set(subjectKey(version), { ...mark, subject: subjectOf(change), by });
  });
  files.save();
  if (byAssistant)
    setTags(
      draft,
      changes.flatMap(({ after }) => after ?? []),
      true,
    );
}

function take(files: MarkFiles, version: Version): Mark | undefined {
  const marks = files.of(version.file);
  const mark = marks.get(subjectKey(version));
  marks.delete(subjectKey(version));
  return mark;
}

/** The marks of cases go with their procedure when it is renamed or moved. */
function followProcedure(files: MarkFiles, before: Version, after: Version): void {
  if (before.name === after.name && before.file === after.file) return;
  for (const [key, mark] of [...files.of(before.file)]) {
    if (mark.subject.procedure !== before.name) continue;
    const subject = { ...mark.subject, procedure: after.name };
    files.of(before.file).delete(key);
    files.of(after.file).set(subjectKey(subject), { ...mark, subject });
  }
}
