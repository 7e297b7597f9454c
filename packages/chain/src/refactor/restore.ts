import { type Definition, type Kind, listed, type Procedure, quote, refuse, type TestCase } from '@benchchain/schema';
import { type Change, subjectKey, type Version } from '../edit/change.js';
import type { Draft } from '../edit/draft.js';

/**
 * Takes changes back one subject at a time, and leaves the rest of each file alone. Each `after` must be the subject
 * as it is now. Files other than definitions are the caller's.
 */
export function restoreVersions(draft: Draft, changes: readonly Change[]): void {
  const ofCases = changes.filter(({ before, after }) => (before ?? after)?.kind === 'case');
  const ofDefinitions = changes.filter(
    ({ before, after }) => !['case', 'file'].includes((before ?? after)?.kind ?? ''),
  );
  const formerly = new Map(
    ofDefinitions.flatMap(({ before, after }) => (after?.kind === 'procedure' ? [[after.name, before?.name]] : [])),
  );
  const returning = takeOutCases(draft, ofCases, (name) => (formerly.has(name) ? formerly.get(name) : name));
  for (const { before, after } of ofDefinitions) if (after && !before) remove(draft, after);
  for (const { before, after } of ofDefinitions) if (before && after) restore(draft, before, after);
  for (const { before, after } of ofDefinitions) {
    if (before && !after) draft.create(before.kind as Kind, before.content as Definition, { file: before.file });
  }
  for (const [procedure, versions] of returning) {
    draft.setCases(procedure, (cases) => {
      const restored = [...cases];
      for (const { content, position = Infinity } of versions.sort((a, b) => (a.position ?? 0) - (b.position ?? 0)))
        restored.splice(position, 0, content as TestCase);
      return restored;
    });
  }
}

/** Tells a draft in which changes are taken back what continues what. */
export function declareReversal(draft: Draft, changes: readonly Change[]): void {
  for (const { before, after } of changes) {
    if (!before || !after) continue;
    if (subjectKey(before) !== subjectKey(after)) draft.renamed(after, before);
    if (after.placed) draft.placed(before);
  }
}

/** Restores the cases that stay where they are. The others are taken out, and given by the procedure they go back to. */
function takeOutCases(
  draft: Draft,
  changes: readonly Change[],
  formerName: (procedure: string) => string | undefined,
): Map<string, Version[]> {
  const returning = new Map<string, Version[]>();
  const replacements = new Map<string, Map<string, TestCase[]>>();
  for (const { before, after } of changes) {
    const home = after?.procedure ?? '';
    const stays = before && after && before.procedure === formerName(home) && !after.placed;
    if (after)
      replacements.set(home, (replacements.get(home) ?? new Map()).set(after.name, stays ? [before.content] : []));
    if (before && !stays && !returning.get(before.procedure ?? '')?.push(before))
      returning.set(before.procedure ?? '', [before]);
  }
  for (const [procedure, byName] of replacements)
    draft.setCases(procedure, (cases) => cases.flatMap((item) => byName.get(item.name) ?? [item]));
  return returning;
}

function remove(draft: Draft, { kind, name }: Version): void {
  const cases = kind === 'procedure' ? (draft.model.require(kind, name).definition.cases ?? []) : [];
  if (cases.length > 0) {
    const message = `${quote(name)} now holds the test cases ${listed(cases.map((item) => quote(item.name)))}.`;
    refuse('conflict', message, 'Revert, move or delete those too.');
  }
  draft.remove(kind as Kind, name);
}

function restore(draft: Draft, before: Version, after: Version): void {
  const kind = before.kind as Kind;
  const { cases } = draft.model.require(kind, after.name).definition as Procedure;
  draft.update(
    kind,
    after.name,
    (kind === 'procedure' ? { ...(before.content as Procedure), cases } : before.content) as Definition,
  );
  if (before.file !== after.file) draft.move(kind, before.name, { file: before.file });
}
