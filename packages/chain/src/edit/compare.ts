import { nameOf, type Procedure, sameData } from '@benchchain/schema';
import type { Entry } from '../document.js';
import { type Change, type FileWrite, type Subject, subjectKey, type Version } from './change.js';
import { describeContent, type FileContent } from './content.js';

/** A procedure gives itself and each of its cases; any other entry gives itself. */
export function versionsOf({ kind, file, definition }: Entry): Version[] {
  const name = nameOf(definition);
  if (kind !== 'procedure') return [{ kind, name, file, content: definition }];
  const { cases = [], ...head } = definition as Procedure;
  return [
    { kind, name, file, content: head },
    ...cases.map((content, position): Version => {
      return { kind: 'case', name: content.name, procedure: name, file, content, position };
    }),
  ];
}

/**
 * The changes that lead from one set of entries to another. `formerly` gives the earlier name of what was renamed,
 * and `placed` has the keys of cases that were put somewhere else, unlike those that only made room for them.
 */
export function compareEntries(
  before: readonly Entry[],
  after: readonly Entry[],
  formerly: (subject: Subject) => Subject,
  placed: ReadonlySet<string>,
): Change[] {
  const kept = new Set(after);
  const known = new Set(before);
  const olds = before.filter((entry) => !kept.has(entry)).flatMap(versionsOf);
  const news = after.filter((entry) => !known.has(entry)).flatMap(versionsOf);
  const idle = idleCases(olds, news, placed);
  const earlier = new Map<string, Version[]>();
  for (const version of olds.filter((item) => !idle.has(item))) {
    const key = subjectKey(version);
    earlier.set(key, [...(earlier.get(key) ?? []), version]);
  }
  const changes: Change[] = [];
  for (const version of news.filter((item) => !idle.has(item))) {
    const old = earlier.get(subjectKey(formerly(version)))?.shift();
    // A case that only came along with its procedure has not changed.
    const procedure = version.procedure && formerly({ kind: 'procedure', name: version.procedure }).name;
    const samePlace = version.kind === 'case' ? old?.procedure === procedure : old?.file === version.file;
    const reordered = samePlace && old?.position !== version.position && placed.has(subjectKey(version));
    if (!old) changes.push({ after: version });
    else if (reordered) changes.push({ before: old, after: { ...version, placed: true } });
    else if (!samePlace || !sameData(old.content, version.content)) changes.push({ before: old, after: version });
  }
  return changes.concat([...earlier.values()].flat().map((version) => ({ before: version })));
}

/** Both versions of each case that is the very same object in the same procedure: in a long one, nearly all. */
function idleCases(olds: readonly Version[], news: readonly Version[], placed: ReadonlySet<string>): Set<Version> {
  const byContent = new Map(olds.map((version) => [version.content, version]));
  const idle = new Set<Version>();
  for (const version of news) {
    const old = version.kind === 'case' ? byContent.get(version.content) : undefined;
    if (!old || old.procedure !== version.procedure || (placed.size > 0 && placed.has(subjectKey(version)))) continue;
    idle.add(old).add(version);
  }
  return idle;
}

/** A tracked file that holds no definitions, as a subject. */
export function fileVersion(path: string, content: FileContent | undefined): Version | undefined {
  return content === undefined
    ? undefined
    : { kind: 'file', name: path, file: path, content: describeContent(content) };
}

export function compareFiles(writes: readonly FileWrite[]): Change[] {
  return writes
    .map(({ path, before, after }) => ({ before: fileVersion(path, before), after: fileVersion(path, after) }))
    .filter(({ before, after }) => before?.content !== after?.content);
}
