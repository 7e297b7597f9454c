import { bytesOf, type FileContent, type FileWrite, textOf } from '@benchchain/chain';
import { hashOf } from '@benchchain/schema';
import { fromUint8Array, toUint8Array } from 'js-base64';

/** How to get a file's earlier bytes back from its later ones. */
export interface FileUndo {
  path: string;
  /** Null where the commit deleted the file. */
  after_hash: string | null;
  /** Null where the commit created it. For text, `length` characters from `start` were `text`. */
  undo: { start: number; length: number; text: string } | { base64: string } | null;
}

export function undoOf({ path, before, after }: FileWrite): FileUndo {
  const left = { path, after_hash: exactHash(after) };
  if (before === undefined) return { ...left, undo: null };
  if (typeof before !== 'string' && typeof after !== 'string')
    return { ...left, undo: { base64: fromUint8Array(before) } };
  const [old, now] = [textOf(before), textOf(after ?? '')];
  const shorter = Math.min(old.length, now.length);
  let start = 0;
  while (start < shorter && old.charCodeAt(start) === now.charCodeAt(start)) start++;
  let tail = 0;
  while (start + tail < shorter && old.charCodeAt(old.length - 1 - tail) === now.charCodeAt(now.length - 1 - tail))
    tail++;
  return {
    ...left,
    undo: { start, length: now.length - start - tail, text: old.slice(start, old.length - tail) },
  };
}

/** A file as it was before a commit, given what the commit left in it. */
export function undoFile({ undo }: FileUndo, after: FileContent | undefined): FileContent | undefined {
  if (!undo) return undefined;
  if ('base64' in undo) return toUint8Array(undo.base64);
  const now = textOf(after ?? '');
  return now.slice(0, undo.start) + undo.text + now.slice(undo.start + undo.length);
}

/** Over the very bytes, line ends included, since an undo counts characters. */
function exactHash(content: FileContent | undefined): string | null {
  return content === undefined ? null : hashOf(bytesOf(content));
}

/** Whether a file still holds what a commit left in it. */
export function isAsLeft({ after_hash }: FileUndo, content: FileContent | undefined): boolean {
  return exactHash(content) === after_hash;
}
