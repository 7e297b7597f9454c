import { describeContent, type FileContent, subjectKey, type Version } from '@benchchain/chain';
import { refuse } from '@benchchain/schema';
import type { State } from '../store.js';
import { historyDetails, historyTouched } from './history.js';
import { undoFile } from './undo.js';

/** What a file held in an earlier version. A mark describes a picture without holding it, so the history is asked. */
export function contentOf(version: Version, state: State): FileContent {
  const described = version.content as string;
  if (!/^\d+ bytes, SHA-256 \w+$/.test(described)) return described;
  for (const [key, touched] of historyTouched(state).scan({ reverse: true })) {
    const files = touched.includes(subjectKey(version)) ? historyDetails(state).get(key)?.files : undefined;
    const file = files?.find(({ path, undo }) => path === version.name && undo && 'base64' in undo);
    const bytes = file && undoFile(file, undefined);
    if (bytes && describeContent(bytes) === described) return bytes;
  }
  return refuse(
    'unavailable',
    `${version.name} was replaced on another machine, so its bytes are not here.`,
    'Restore it with git.',
  );
}
