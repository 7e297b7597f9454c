import type { Entry } from '../document.js';
import type { Subject, Version } from './change.js';
import { fileVersion, versionsOf } from './compare.js';
import type { Draft } from './draft.js';

/** Looks subjects up as they are now. Each procedure is indexed once, so use it between edits only. */
export function versionFinder(draft: Draft): (subject: Subject) => Version | undefined {
  const casesOf = new Map<Entry, Map<string, Version>>();
  return ({ kind, name, procedure = '' }) => {
    if (kind === 'file') return fileVersion(name, draft.readFile(name));
    const entry = kind === 'case' ? draft.model.entry('procedure', procedure) : draft.model.entry(kind, name);
    if (!entry || kind !== 'case') return entry && versionsOf(entry)[0];
    const cases =
      casesOf.get(entry) ??
      new Map(
        versionsOf(entry)
          .slice(1)
          .map((version) => [version.name, version]),
      );
    casesOf.set(entry, cases);
    return cases.get(name);
  };
}
