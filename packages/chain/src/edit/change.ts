import { type Definition, KINDS, type Kind, quote, type TestCase } from '@benchchain/schema';
import type { Document } from '../document.js';
import type { FileContent } from './content.js';

/** What a change is about: a definition, a case of a procedure, or another tracked file, named by its path. */
export interface Subject {
  kind: Kind | 'case' | 'file';
  name: string;
  /** The procedure of a case. */
  procedure?: string;
}

/** A subject as it is at one time. A procedure's content leaves out its cases, which are subjects of their own. */
export interface Version extends Subject {
  file: string;
  /** For a file, its text; for a picture, a description of its bytes. */
  content: Definition | TestCase | string;
  /** Where a case stands in its procedure, from 0. */
  position?: number;
  /** The case was put at this position, and did not just make room for another. */
  placed?: boolean;
}

/** A creation has no `before`, a deletion no `after`. In a rename or a move the two differ in name or file. */
export interface Change {
  before?: Version;
  after?: Version;
}

export interface FileWrite {
  path: string;
  /** What the plan saw. A store refuses the write where the file holds anything else. */
  before: FileContent | undefined;
  after: FileContent | undefined;
  /** `after`, already loaded. */
  document?: Document;
}

export function subjectOf(change: Change): Subject {
  const { kind, name, procedure } = (change.after ?? change.before) as Version;
  return procedure === undefined ? { kind, name } : { kind, name, procedure };
}

export function subjectKey({ kind, name, procedure = '' }: Subject): string {
  return `${kind}\n${procedure}\n${name}`;
}

export function describeSubject({ kind, name, procedure }: Subject): string {
  if (kind === 'case') return `test case ${quote(name)} in ${quote(procedure)}`;
  return `${kind === 'file' ? 'file' : KINDS[kind].noun} ${quote(name)}`;
}

export function verbOf({ before, after }: Change): 'created' | 'deleted' | 'renamed' | 'moved' | 'changed' {
  if (!before || !after) return before ? 'deleted' : 'created';
  if (before.name !== after.name) return 'renamed';
  return after.placed || before.file !== after.file || before.procedure !== after.procedure ? 'moved' : 'changed';
}

export function describeChange(change: Change): string {
  const verb = verbOf(change);
  return `${verb} ${describeSubject(subjectOf(change))}${verb === 'renamed' ? `, formerly ${quote(change.before?.name)}` : ''}`;
}
