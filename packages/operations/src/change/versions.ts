import { type Draft, describeContent, type Entry, type Subject, type Version, versionsOf } from '@benchchain/chain';

/** Looks subjects up as they are now. Each procedure is indexed once, so use it between edits only. */
export function versionFinder(draft: Draft): (subject: Subject) => Version | undefined {
  const casesOf = new Map<Entry, Map<string, Version>>();
  return ({ kind, name, procedure = '' }) => {
    if (kind === 'file') {
      const content = draft.readFile(name);
      return content === undefined ? undefined : { kind, name, file: name, content: describeContent(content) };
    }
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
