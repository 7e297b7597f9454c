import { Draft } from '@benchchain/chain';
import type { Store } from '../store.js';

/** Reads definitions and tracked files together. Whatever `read` edits in the draft is taken back. */
export async function readDraft<T>(store: Store, read: (draft: Draft) => T): Promise<T> {
  const draft = new Draft(await store.model(), store.files);
  try {
    return read(draft);
  } finally {
    draft.discard();
  }
}
