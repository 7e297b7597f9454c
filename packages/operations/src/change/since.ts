import { type Change, type Model, modelOfSnapshot, subjectKey, type Version, versionsOf } from '@benchchain/chain';
import { withTag } from '@benchchain/marking';
import { ALL_KINDS, quote, refuse, sameData } from '@benchchain/schema';
import { readSnapshot, readSummary } from '../run/recorded.js';
import type { Store } from '../store.js';
import { type HistoryEntry, historyEntries, requireHistory } from './history.js';

/** All that happened to one subject, as the difference between then and now. */
export interface NetChange extends Change {
  /** Empty for an edit by hand. */
  by: string[];
  history_ids: number[];
}

const TIME = /^\d{4}-\d\d-\d\d([T ]\d\d:\d\d.*)?$/;

/**
 * What changed after a history entry, a time or the start of a run. The history knows nothing of edits by hand;
 * given a run, those show too, as far as its snapshot reaches.
 */
export async function changesSince(
  { store }: { store: Store },
  since: string,
): Promise<{ at: string; changes: NetChange[] }> {
  const model = await store.model();
  if (/^\d+$/.test(since)) {
    const id = Number(since);
    const at = id === 0 ? 'the start' : requireHistory(store.state, id).entry.at;
    return { at, changes: netChanges(store, (entry) => entry.id > id) };
  }
  if (TIME.test(since) && Number.isFinite(Date.parse(since))) {
    const at = new Date(since).toISOString();
    return { at, changes: netChanges(store, (entry) => entry.at >= at) };
  }
  if (!store.runs.ids().includes(since)) {
    const fix = 'Give a time such as 2027-01-31T08:00Z, an id from list_runs, or an id from history.';
    refuse('not-found', `${quote(since)} is no time, run or history entry.`, fix);
  }
  const { started_at: at, partial } = readSummary(store.runs, since);
  const recorded = netChanges(store, (entry) => entry.at > at);
  const [then, now] = [versionsIn(modelOfSnapshot(readSnapshot(store.runs, since))), versionsIn(model)];
  return {
    at,
    changes: [...recorded.map((change) => asOnDisk(change, then, now)), ...handEdits(then, now, recorded, !partial)],
  };
}

/** Whether two versions differ in nothing but the tag that a review takes off. */
export function sameUntagged(a: Version['content'] | undefined, b: Version['content'] | undefined): boolean {
  const bare = (content: typeof a): unknown => (typeof content === 'object' ? withTag(content, false) : content);
  return sameData(bare(a), bare(b));
}

function netChanges({ state }: Store, isLater: (entry: HistoryEntry) => boolean): NetChange[] {
  const entries: HistoryEntry[] = [];
  for (const [, entry] of historyEntries(state).scan({ reverse: true })) {
    if (!isLater(entry)) break;
    entries.push(entry);
  }
  const all: NetChange[] = [];
  const [living, deleted] = [new Map<string, NetChange>(), new Map<string, NetChange>()];
  for (const { id, actor } of entries.reverse()) {
    for (const { before, after } of requireHistory(state, id).detail.changes) {
      if (isIdle({ before, after })) continue;
      const [known, key] = before ? [living, subjectKey(before)] : [deleted, subjectKey(after as Version)];
      const net = known.get(key) ?? { before, by: [], history_ids: [] };
      if (!known.delete(key)) all.push(net);
      net.after = after;
      net.history_ids.push(id);
      if (!net.by.includes(actor.name)) net.by.push(actor.name);
      (after ? living : deleted).set(after ? subjectKey(after) : key, net);
      if (before?.kind === 'procedure' && after && before.name !== after.name)
        followProcedure(living, before.name, after);
    }
  }
  return all.filter((change) => !isIdle(change));
}

function followProcedure(living: Map<string, NetChange>, from: string, { name, file }: Version): void {
  for (const [key, net] of [...living]) {
    if (net.after?.procedure !== from) continue;
    net.after = { ...net.after, procedure: name, file };
    living.delete(key);
    living.set(subjectKey(net.after), net);
  }
}

function isIdle({ before, after }: Change): boolean {
  if (!before || !after) return !before && !after;
  const moved = before.file !== after.file || (after.placed && before.position !== after.position);
  return subjectKey(before) === subjectKey(after) && !moved && sameUntagged(before.content, after.content);
}

type Versions = ReadonlyMap<string, Version>;

function versionsIn(model: Model): Versions {
  const definitions = ALL_KINDS.flatMap((kind) => model.entries(kind).flatMap(versionsOf));
  const code = model
    .documents('code')
    .map(({ path, text }): Version => ({ kind: 'file', name: path, file: path, content: text }));
  return new Map([...definitions, ...code].map((version) => [subjectKey(version), version]));
}

/** A recorded change, widened by what was edited by hand before or after it. */
function asOnDisk(change: NetChange, then: Versions, now: Versions): NetChange {
  const held = (version: Version | undefined, versions: Versions): Version | undefined =>
    version && { ...version, content: versions.get(subjectKey(version))?.content ?? version.content };
  return { ...change, before: held(change.before, then), after: held(change.after, now) };
}

/** What differs with no recorded change. Only a run of `whole` procedures shows that a case is new. */
function handEdits(then: Versions, now: Versions, recorded: readonly Change[], whole: boolean): NetChange[] {
  const keysOf = (side: keyof Change): Set<string> =>
    new Set(recorded.flatMap((change) => (change[side] ? subjectKey(change[side]) : [])));
  const [explained, known] = [keysOf('before'), keysOf('after')];
  const renamed = new Map(
    recorded.map(({ before, after }) => [before?.kind === 'procedure' && before.name, after?.name]),
  );
  const procedures = new Set<string | undefined>();
  const edited = [...then.values()].flatMap((before): Change[] => {
    const procedure = before.procedure && (renamed.get(before.procedure) ?? before.procedure);
    const key = subjectKey({ ...before, procedure });
    const after = now.get(key);
    known.add(key);
    if (procedure && whole) procedures.add(procedure);
    if (explained.has(subjectKey(before)) || sameUntagged(before.content, after?.content)) return [];
    return [{ before: { ...before, procedure, file: after?.file ?? before.file }, after }];
  });
  const added = [...now].filter(([key, { procedure }]) => procedures.has(procedure) && !known.has(key));
  return [...edited, ...added.map(([, after]) => ({ after }))].map((change) => ({
    ...change,
    by: [],
    history_ids: [],
  }));
}
