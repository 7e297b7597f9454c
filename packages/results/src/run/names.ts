import { FORMER_NAMES_FILE, Names, parseRenames, textOf } from '@benchchain/chain';
import type { Store } from '@benchchain/operations';

export interface CaseName {
  procedure: string;
  name: string;
}

export function caseKey({ procedure, name }: CaseName): string {
  return `${procedure}\n${name}`;
}

const known = new WeakMap<Store, { text: string; names: Names }>();

export function namesOf(store: Store): Names {
  const text = textOf(store.files.read(FORMER_NAMES_FILE) ?? '');
  let entry = known.get(store);
  if (entry?.text !== text) {
    entry = { text, names: new Names(parseRenames(text)) };
    known.set(store, entry);
  }
  return entry.names;
}
