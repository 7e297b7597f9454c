import { type Draft, slug } from '@benchchain/chain';
import type { Context } from '@benchchain/operations';
import { isoTime, listed, quote, refuse, type Source, sameData } from '@benchchain/schema';
import { recordsText } from '../files/records.js';
import { type Origin, saveSource, sourceNamed } from '../sources/source-for.js';
import { demandOf, type Requirement, requirementsOf } from './requirement.js';

export interface RequirementsPlan {
  source: string;
  created: string[];
  updated: string[];
  /** Of those, the ones whose demand changed, so that their results are stale. */
  reworded: string[];
  removed: string[];
}

/** Makes a source hold what its file now holds. */
export function planRequirements(
  draft: Draft,
  read: readonly Requirement[],
  origin: Origin,
  context: Context,
): RequirementsPlan {
  const held = (source: Source): readonly Requirement[] => {
    const gone = source.requirements_file !== undefined && draft.readFile(source.requirements_file) === undefined;
    return gone ? [] : requirementsOf(source, (path) => draft.readFile(path));
  };
  const named = sourceNamed(draft.model, 'requirements', origin);
  const source = sourceFor(draft, named, read, held, origin);
  const old = new Map(held(source).map((item) => [item.id, item]));
  const plan: RequirementsPlan = { source: source.name, created: [], updated: [], reworded: [], removed: [] };
  const now = isoTime(context.clock);
  const merged = read.map((item): Requirement => {
    const before = old.get(item.id);
    old.delete(item.id);
    if (!before) plan.created.push(item.id);
    // What a later edition adds is newer than any run so far. Of a first edition's age nothing is known.
    if (!before) return source.requirements_file ? { ...item, changed_at: now } : item;
    if (sameData({ ...item, line: before.line, changed_at: before.changed_at }, before)) return before;
    const reworded = demandOf(item) !== demandOf(before);
    plan.updated.push(item.id);
    if (reworded) plan.reworded.push(item.id);
    return { ...item, changed_at: reworded ? now : before.changed_at };
  });
  // A file that was only recognised by its ids may be an excerpt, so it removes nothing.
  if (source === named) plan.removed = [...old.keys()];
  const path = source.requirements_file ?? freePath(draft, source.name);
  draft.writeFile(path, recordsText(source === named ? merged : [...merged, ...old.values()]));
  saveSource(draft, { ...source, requirements_file: path }, origin.fileName, context.actor);
  return plan;
}

/** An id means one requirement in a workspace. A file that mostly repeats another source's is its next edition. */
function sourceFor(
  draft: Draft,
  named: Source,
  read: readonly Requirement[],
  held: (source: Source) => readonly Requirement[],
  origin: Origin,
): Source {
  const byId = new Map(read.map((item) => [item.id, item]));
  const clashes = draft.model
    .all('source')
    .filter(({ name }) => name !== named.name)
    .map((source) => ({ source, shared: held(source).filter(({ id }) => byId.has(id)) }))
    .filter(({ shared }) => shared.length > 0);
  const [clash] = clashes;
  if (!clash) return named;
  const same = clash.shared.filter(
    ({ id, title, text }) => (text ?? title) === (byId.get(id)?.text ?? byId.get(id)?.title),
  );
  const isNew = origin.source === undefined && !draft.model.get('source', named.name);
  if (isNew && clashes.length === 1 && same.length * 2 >= clash.shared.length) return clash.source;
  const message = `The source ${quote(clash.source.name)} already has ${listed(
    clash.shared.map(({ id }) => id),
    5,
  )}.`;
  return refuse(
    'conflict',
    message,
    `To update it, import with source ${quote(clash.source.name)}. If these are other requirements, give them a prefix.`,
  );
}

function freePath(draft: Draft, source: string): string {
  for (let number = 1; ; number++) {
    const path = `requirements/${slug(source)}${number > 1 ? `-${number}` : ''}.json`;
    if (draft.readFile(path) === undefined) return path;
  }
}
