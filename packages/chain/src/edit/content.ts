import { hashOf } from '@benchchain/schema';

export type FileContent = string | Uint8Array;

/** A byte order mark is kept, so that the text can be written back as the same bytes. */
export function textOf(content: FileContent): string {
  return typeof content === 'string' ? content : new TextDecoder('utf-8', { ignoreBOM: true }).decode(content);
}

export function bytesOf(content: FileContent): Uint8Array {
  return typeof content === 'string' ? new TextEncoder().encode(content) : content;
}

/** The text of a text file, or else words that identify the bytes. */
export function describeContent(content: FileContent): string {
  const text = textOf(content);
  return typeof content !== 'string' && /[\ufffd\0]/.test(text)
    ? `${content.length} bytes, SHA-256 ${hashOf(content)}`
    : text;
}

export function sameContent(a: FileContent | undefined, b: FileContent | undefined): boolean {
  return a === b || (a !== undefined && b !== undefined && describeContent(a) === describeContent(b));
}
