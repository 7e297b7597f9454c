import {
  type Change,
  Draft,
  type FileContent,
  FORMER_NAMES_FILE,
  type Loosening,
  looseningsOf,
  type Model,
  recordRenames,
  subjectOf,
} from '@benchchain/chain';
import { Checker, stepOffence } from '@benchchain/checks';
import { markChanges, REVIEW_FOLDER } from '@benchchain/marking';
import type { Queue } from '@benchchain/queue';
import { formatFinding, isoTime, isRefusal, type Reason, refuse, refuseAll, SETTINGS_FILE } from '@benchchain/schema';
import { queueInCommit } from '../queue/queue-of.js';
import type { StateWrite, Store } from '../store.js';
import type { Context } from '../workbench.js';
import { type HistoryEntry, nextHistoryEntry } from './history.js';
import { assistantPolicy } from './policy.js';

/** What a plan has besides its draft. */
export interface Planning {
  /** Runs one part of a larger plan. If that is refused, the rest goes on, so that all reasons come at once. */
  attempt(part: () => void): void;
  /** Adds a write to the machine's state to the commit. */
  writeState(write: StateWrite): void;
  /** Adds a line to the history entry, for what changes no tracked file. */
  record(event: string): void;
  /** Requests that are added, closed or withdrawn here are so with the commit. */
  queue: Queue;
  /** For a revert: what a file of marks or of former names is to hold, whatever this change would add to it. */
  restoreBook(path: string, content: FileContent | undefined): void;
}

export interface Applied<T> {
  result: T;
  changes: Change[];
  /** The limits that it loosened and the checks that it removed. */
  loosened: Loosening[];
  /** It only renamed. */
  keepsMeaning: boolean;
  /** Undefined where everything was already as asked, or in a preview. */
  entry: HistoryEntry | undefined;
}

/** A change that has passed every check and is about to be committed. */
export interface PendingChange {
  operation: string;
  changes: readonly Change[];
  loosened: readonly Loosening[];
}

/** A context may bring a condition of its own, such as a person's yes to a loosened limit. */
export interface Vetting {
  /** Refuses, or lets the change go ahead. It is not asked in a preview. */
  vetChange?(change: PendingChange): void;
}

export interface ApplyOptions {
  /** Names the change in the history. */
  operation: string;
  /** Goes through every check, and writes nothing. */
  preview?: boolean;
}

/**
 * The change path: plan, policy, marking, and one commit with its history entry. A refused change lists every
 * reason and leaves no trace.
 */
export function applyChange<T>(
  context: Context & Vetting,
  options: ApplyOptions,
  plan: (draft: Draft, planning: Planning) => T,
): Promise<Applied<T>> {
  const { store, actor } = context;
  return store.transact((model, commit) => {
    context.signal?.throwIfAborted();
    requireKnownFormat(model);
    const draft = new Draft(model, store.files);
    const reasons: Reason[] = [];
    const state: StateWrite[] = [];
    const events: string[] = [];
    const restoredBooks = new Map<string, FileContent | undefined>();
    const books = {
      writeState: (write: StateWrite): void => void state.push(write),
      record: (event: string): void => void events.push(event),
    };
    const at = isoTime(context.clock);
    try {
      const result = plan(draft, {
        attempt: (part) => collectReasons(part, reasons),
        ...books,
        restoreBook: (path, content) => void restoredBooks.set(path, content),
        queue: queueInCommit(model, context, books),
      });
      const planned = draft.changes();
      const forbidden = actor.kind === 'assistant' ? assistantPolicy(draft, planned) : [];
      refuseAll([...reasons, ...forbidden, ...(draft.keepsMeaning ? [] : faultsOf(planned, model, context))]);
      const { keepsMeaning } = draft;
      const loosened = keepsMeaning ? [] : looseningsOf(model, planned);
      markChanges(draft, planned.filter(isContent), actor, at);
      recordRenames(draft, planned, at);
      for (const [path, content] of restoredBooks) draft.writeFile(path, content);
      const changes = draft.changes().filter(isContent);
      const writes = draft.writes();
      draft.discard();
      if (options.preview) return { result, changes, loosened, keepsMeaning, entry: undefined };
      if (writes.length > 0) requireNoRun(store);
      context.vetChange?.({ operation: options.operation, changes, loosened });
      const history =
        writes.length + events.length > 0
          ? nextHistoryEntry(
              store.state,
              { at, actor, operation: options.operation },
              { changes, events, writes, loosened, keeps_meaning: keepsMeaning },
            )
          : undefined;
      commit({ writes, state: [...(history?.state ?? []), ...state] });
      return { result, changes, loosened, keepsMeaning, entry: history?.entry };
    } finally {
      draft.discard();
    }
  });
}

function collectReasons(part: () => void, reasons: Reason[]): void {
  try {
    part();
  } catch (error) {
    if (!isRefusal(error)) throw error;
    reasons.push(...error.reasons);
  }
}

function requireKnownFormat(model: Model): void {
  const newer = model.document(SETTINGS_FILE)?.findings.find(({ rule }) => rule === 'newer-format');
  if (newer) refuse('unavailable', formatFinding(newer));
}

function requireNoRun(store: Store): void {
  const run = store.runs.active();
  if (run)
    refuse(
      'busy',
      `Run ${run} is going, so nothing was changed. This is temporary.`,
      'Ask again once it has ended, or stop it.',
    );
}

/** False for the files in which the change path keeps its own books. */
function isContent(change: Change): boolean {
  const { kind, name } = subjectOf(change);
  return kind !== 'file' || !isBookkeeping(name);
}

export function isBookkeeping(path: string): boolean {
  return path === FORMER_NAMES_FILE || path.startsWith(`${REVIEW_FOLDER}/`);
}

/**
 * A type, point or step that could never run is refused, unless only its description or tags changed. A case is
 * written with its findings, since the step it needs may come next.
 */
function faultsOf(changes: readonly Change[], model: Model, { rules, actor }: Context): Reason[] {
  const checker = new Checker(model, { rules });
  const substance = (content: unknown): string =>
    JSON.stringify({ ...(content as object), description: undefined, tags: undefined });
  for (const { before, after } of changes) {
    if (after?.kind !== 'type' && after?.kind !== 'point' && after?.kind !== 'step') continue;
    if (before && substance(before.content) === substance(after.content)) continue;
    const entry = model.require(after.kind, after.name);
    // The policy has named such a step already, and it has to be written anew.
    const refused =
      actor.kind === 'assistant' && !before && 'sentence' in entry.definition && stepOffence(entry.definition);
    if (!refused) checker.definition(entry);
  }
  return checker.reports
    .filter(({ severity }) => severity === 'error')
    .map(({ message, fix }) => ({ code: 'invalid', message, fix }));
}
