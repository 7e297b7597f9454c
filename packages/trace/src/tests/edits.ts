import { hashOf, type Line, lineKind, lineText, type Procedure, type TestCase } from '@benchchain/schema';
import type { ReadCase, ReadProcedure } from './read.js';

/** Where a case, or a procedure's `before_each`, has changed since it was imported. */
export interface Edits {
  file: boolean;
  here: boolean;
}

type Read = ReadCase | ReadProcedure;
type Written = TestCase | Procedure;

const digest = (value: unknown): string => hashOf(JSON.stringify(value)).slice(0, 8);

/** A test that only moved down its file, or was numbered afresh, has not changed. */
function digestOfRead(read: Read): string {
  if ('cases' in read) return digest(read.before_each);
  const { name, description, tags, covers, before, steps, after, variants } = read;
  const lines = [before, steps, after].map((list) =>
    list.map(({ kind, text, table, doc, doc_type }) => [kind, text, table, doc, doc_type]),
  );
  return digest([name, description, tags, covers, lines, variants]);
}

function digestOfWritten(written: Written): string {
  const shown = (lines: readonly Line[] = []): unknown[] =>
    lines.map((line) => [lineKind(line), lineText(line), line.table, line.doc]);
  if (!('steps' in written)) return digest(shown(written.before_each));
  return digest([...[written.before, written.steps, written.after].map(shown), written.variants]);
}

/** For `from.revision`: what the file said, and what the import made of it. */
export function importRevision(read: Read, written: Written): string {
  return `${digestOfRead(read)}-${digestOfWritten(written)}`;
}

export function editsOf(read: Read, present: Written): Edits {
  const [file, here] = present.from?.revision?.split('-') ?? [];
  return { file: file !== digestOfRead(read), here: here !== digestOfWritten(present) };
}
