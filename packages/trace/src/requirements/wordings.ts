import { textOf } from '@benchchain/chain';
import type { RunGate, State, Store } from '@benchchain/operations';
import { hashOf, isoTime, isRefusal, own, type Source } from '@benchchain/schema';
import { requirementsOf, revisionOf, type SourcedRequirement } from './requirement.js';

// An import dates its changes. An edit by hand has no date, and one that git brings has that of another checkout.

interface Wording {
  revision: string;
  /** When a run first started under it. Absent for the first that was seen. */
  since?: string;
}

/** A source's requirements as the latest run found them. */
interface Noted {
  hash: string;
  wordings: Record<string, Wording>;
}

const notesIn = (state: State) => state.collection<Noted>('requirement-wordings');

/** Notes the wording under which each run starts. It refuses no run. */
export const wordingGate: RunGate = async (_, { store, clock }) => {
  for (const source of (await store.model()).all('source')) {
    try {
      note(store, source, isoTime(clock));
    } catch (error) {
      // A damaged file keeps its last note, and `check` reports it.
      if (!isRefusal(error)) throw error;
    }
  }
  return [];
};

function note({ files, state }: Store, source: Source, now: string): void {
  const content = source.requirements_file && files.read(source.requirements_file);
  if (!content) return;
  const hash = hashOf(textOf(content));
  const noted = notesIn(state).get(source.name);
  if (noted?.hash === hash) return;
  const wordings = requirementsOf(source, () => content).map((item): [string, Wording] => {
    const [revision, known] = [revisionOf(item), own(noted?.wordings, item.id)];
    return [item.id, known?.revision === revision ? known : { revision, since: noted && now }];
  });
  notesIn(state).put(source.name, { hash, wordings: Object.fromEntries(wordings) });
}

/** Tells whether a requirement may have demanded something else at a time, which is given in ISO form. */
export function rewordingIn(state: State): (requirement: SourcedRequirement, at: string) => boolean {
  const notes = new Map(notesIn(state).scan());
  return (requirement, at) => {
    if (requirement.changed_at !== undefined && requirement.changed_at >= at) return true;
    const noted = notes.get(requirement.source);
    if (!noted) return false;
    const wording = own(noted.wordings, requirement.id);
    return wording?.revision !== revisionOf(requirement) || (wording.since ?? '') > at;
  };
}
