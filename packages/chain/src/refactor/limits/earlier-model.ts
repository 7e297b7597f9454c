import { type Definition, KINDS, nameOf } from '@benchchain/schema';
import type { Entry } from '../../document.js';
import type { Change } from '../../edit/change.js';
import { Model } from '../../model.js';

const LIBRARY = ['type', 'point', 'step', 'part'] as const;

/** A model in which lines mean what they meant before these changes. It holds no procedures. */
export function earlierModel(model: Model, changes: readonly Change[]): Model {
  const earlier = new Model();
  for (const kind of LIBRARY) {
    const own = changes.filter(({ before, after }) => (before ?? after)?.kind === kind);
    const replaced = new Set(own.flatMap(({ before, after }) => [before?.name, after?.name]));
    const path = `${KINDS[kind].folder}/earlier.yaml`;
    const entries: Entry[] = [
      ...model.entries(kind).filter(({ definition }) => !replaced.has(nameOf(definition))),
      ...own.flatMap(({ before }) => (before ? [{ kind, file: path, definition: before.content as Definition }] : [])),
    ];
    earlier.setDocument(path, { path, role: kind, text: '', entries, findings: [] });
  }
  for (const document of model.documents('code')) earlier.setDocument(document.path, document);
  for (const { before, after } of changes) {
    const version = before ?? after;
    if (version?.kind === 'file') earlier.setFile(version.name, before?.content as string | undefined);
  }
  return earlier;
}
