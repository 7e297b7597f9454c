import { type Change, type Draft, subjectKey, subjectOf, type Version } from '@benchchain/chain';
import { type Actor, sameData } from '@benchchain/schema';
import { type Mark, MarkFiles, markKey } from './marks.js';
import { setTags } from './tag.js';

/**
 * Adds to a draft what its changes mean for review. An assistant's changes get the tag and a mark with their
 * earlier state. A person's carry existing marks along, and end one by restoring what was last reviewed.
 */
export function markChanges(draft: Draft, changes: readonly Change[], actor: Actor, at: string): void {
  const files = new MarkFiles(draft);
  const byAssistant = actor.kind === 'assistant';
  const earlier = changes.map(({ before }) => before && take(files, before.file, subjectKey(before)));
  for (const { before, after } of changes) {
    if (before?.kind === 'procedure' && after) followProcedure(files, before, after);
  }
  changes.forEach(({ before, after }, index) => {
    const { file } = (after ?? before) as Version;
    // What is created under the name of something deleted is compared with that.
    const old = earlier[index] ?? (after && !before ? takeNamesake(files, after) : undefined);
    if (!old && !byAssistant) return;
    const reviewed = old ? old.before : before;
    if (after ? !byAssistant && isRestored(reviewed, after, old) : !reviewed) return;
    const mark: Mark = {
      subject: subjectOf({ before: reviewed, after }),
      before: reviewed,
      deleted: after ? undefined : true,
      placed: after?.placed || old?.placed || undefined,
      by: [...new Set([...(old?.by ?? []), ...(byAssistant ? [actor.name] : [])])],
      since: old?.since ?? at,
    };
    files.of(file).set(markKey(mark), mark);
  });
  files.save();
  if (byAssistant)
    setTags(
      draft,
      changes.flatMap(({ after }) => after ?? []),
      true,
    );
}

function take(files: MarkFiles, file: string, key: string): Mark | undefined {
  const mark = files.of(file).get(key);
  files.of(file).delete(key);
  return mark;
}

/** A mark that is not of a deletion is left where the subject was deleted by hand. */
function takeNamesake(files: MarkFiles, subject: Version): Mark | undefined {
  return (
    take(files, subject.file, subjectKey(subject)) ?? take(files, subject.file, markKey({ subject, deleted: true }))
  );
}

function isRestored(reviewed: Version | undefined, now: Version, mark: Mark | undefined): boolean {
  if (!reviewed || (mark?.placed && reviewed.position !== now.position)) return false;
  return subjectKey(reviewed) === subjectKey(now) && sameData(reviewed.content, now.content);
}

/** The marks of cases go with their procedure when it is renamed or moved. */
function followProcedure(files: MarkFiles, from: Version, to: Version): void {
  if (from.name === to.name && from.file === to.file) return;
  const follow = <T extends { procedure?: string }>(item: T): T =>
    item.procedure === from.name ? { ...item, procedure: to.name } : item;
  for (const [key, mark] of [...files.of(from.file)]) {
    if (mark.subject.procedure !== from.name) continue;
    const before = mark.before?.procedure === from.name ? { ...follow(mark.before), file: to.file } : mark.before;
    const moved = { ...mark, subject: follow(mark.subject), before };
    files.of(from.file).delete(key);
    files.of(to.file).set(markKey(moved), moved);
  }
}
