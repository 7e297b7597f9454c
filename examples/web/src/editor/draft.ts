import { type Subject, subjectKey } from '@benchchain/chain';
import { sameData } from '@benchchain/schema';
import { signal, useSignal } from '../ui/signal.js';

interface Edit {
  /** Its name is empty while it is being created. */
  subject: Subject;
  /** What was stored when the edit began. */
  base: unknown;
  value: unknown;
}

export interface Draft<T> {
  value: T;
  onChange(value: T): void;
  /** What the edit started from. A save sends it along, and is refused if something else is stored by then. */
  base: T;
  dirty: boolean;
  /** Someone else changed it since the edit began. */
  conflict: boolean;
  discard(): void;
  /** Takes note of the other change, so that the next save replaces it. */
  overrule(): void;
}

/** Unsaved edits stay while other pages are visited. */
const edits = signal<ReadonlyMap<string, Edit>>(new Map());

addEventListener('beforeunload', (event) => edits.get().size > 0 && event.preventDefault());

function put(key: string, edit: Edit | undefined): void {
  const next = new Map(edits.get());
  if (edit && !sameData(edit.base, edit.value)) next.set(key, edit);
  else next.delete(key);
  edits.set(next);
}

/** A form's value. It follows what is stored until the first edit, and never takes in a change unseen after that. */
export function useDraft<T>(subject: Subject, stored: T): Draft<T> {
  const key = subjectKey(subject);
  const edit = useSignal(edits).get(key);
  const { base, value } = (edit ?? { base: stored, value: stored }) as { base: T; value: T };
  return {
    value,
    base,
    dirty: edit !== undefined,
    conflict: !sameData(base, stored),
    onChange: (next) => put(key, { subject, base, value: next }),
    discard: () => put(key, undefined),
    overrule: () => put(key, { subject, base: stored, value }),
  };
}

export function useUnsaved(): ReadonlyMap<string, Edit> {
  return useSignal(edits);
}
