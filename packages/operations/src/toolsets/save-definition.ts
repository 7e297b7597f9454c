import {
  type Draft,
  describeSubject,
  linesMatching,
  renamePoint,
  renameStep,
  renameType,
  replaceCase,
  replaceProcedure,
  replaceSuite,
  requireUnused,
  type Subject,
  subjectKey,
  versionFinder,
} from '@benchchain/chain';
import { keepingTag } from '@benchchain/marking';
import {
  ALL_KINDS,
  type Definition,
  KINDS,
  type Kind,
  nameOf,
  type Part,
  type Point,
  type Procedure,
  parseOrRefuse,
  type RecordType,
  refuse,
  type Step,
  type Suite,
  sameData,
  TestCase,
  Title,
} from '@benchchain/schema';
import * as z from 'zod';
import { defineChange } from '../change/define-change.js';
import { historyEntries, historyTouched } from '../change/history.js';
import { sameUntagged } from '../change/since.js';
import type { State } from '../store.js';
import { updatePoint } from './data-points.js';
import { storePart } from './parts.js';
import { updateType } from './record-types.js';
import { folderKey } from './shared.js';
import { updateStep } from './steps.js';

export const EditableKind = z.enum([...ALL_KINDS, 'case']);

export const Edit = z.strictObject({
  kind: EditableKind,
  /** Of a case. */
  procedure: Title.optional(),
  /** The definition as it was read; left out to create one. A procedure's leaves out its cases. */
  before: z.unknown().optional(),
  after: z.unknown(),
  ...folderKey,
});
type Edit = z.infer<typeof Edit>;

export const saveDefinition = defineChange({
  name: 'save_definition',
  toolset: 'editing',
  description:
    'Save a whole definition from a form. Refused if it was changed since it was read. A new name rewrites its users.',
  effect: 'change',
  only: ['person'],
  input: Edit,
  plan: (draft, edit, { store }) => applyEdit(draft, edit, store.state).notes,
});

export function applyEdit(draft: Draft, edit: Edit, state: State): { subject: Subject; notes: string[] } {
  const { kind, procedure, folder } = edit;
  if ((kind === 'case') !== (procedure !== undefined))
    refuse('invalid', 'procedure goes with the kind case, and only with it.');
  const parse = (value: unknown): Definition =>
    parseOrRefuse<Definition>(kind === 'case' ? TestCase : KINDS[kind].schema, value);
  const after = parse(edit.after);
  const subject: Subject = { kind, name: nameOf(after), procedure };
  if (edit.before === undefined) {
    if (kind === 'case') draft.setCases(procedure ?? '', (cases) => [...cases, after as TestCase]);
    else if (kind === 'part') return { subject, notes: storePart(draft, undefined, after as Part) };
    else draft.create(kind, after, { folder });
    return { subject, notes: [] };
  }
  const old = requireAsRead(draft, { ...subject, name: nameOf(parse(edit.before)) }, parse(edit.before), state);
  return { subject, notes: replace(draft, subject, old, keepingTag(old, after)) };
}

function requireAsRead(draft: Draft, subject: Subject, read: Definition, state: State): Definition {
  const now = versionFinder(draft)(subject);
  if (now && sameUntagged(now.content, read)) return now.content as Definition;
  let by = '';
  for (const [key, touched] of historyTouched(state).scan({ reverse: true })) {
    const entry = touched.includes(subjectKey(subject)) && historyEntries(state).get(key);
    if (!entry) continue;
    by = ` Its last recorded change was by ${entry.actor.name} at ${entry.at}.`;
    break;
  }
  const what = now ? 'changed' : 'renamed or deleted';
  return refuse('conflict', `The ${describeSubject(subject)} was ${what} since you read it.${by}`, 'Read it again.');
}

function replace(draft: Draft, { kind, name, procedure = '' }: Subject, old: Definition, after: Definition): string[] {
  const from = nameOf(old);
  const renamed = <K extends 'step' | 'point' | 'type'>(of: K, rename: typeof renameStep) => {
    const notes = from === name ? [] : rename(draft, from, name);
    return { notes, now: draft.model.require(of, name).definition };
  };
  switch (kind) {
    case 'case':
      replaceCase(draft, procedure, from, after as TestCase);
      return [];
    case 'procedure':
      replaceProcedure(draft, from, {
        ...(after as Procedure),
        cases: draft.model.require(kind, from).definition.cases,
      });
      return [];
    case 'step': {
      const [was, wanted] = [old as Step, after as Step];
      // Nothing has to follow a step that no line uses, so its parameters may change freely.
      if (linesMatching(draft.model, [was]).length === 0) return updateStep(draft, was, wanted);
      const { notes, now } = renamed(kind, renameStep);
      return [
        ...notes,
        ...updateStep(draft, now, { ...wanted, does: sameData(was.does, wanted.does) ? now.does : wanted.does }),
      ];
    }
    case 'point': {
      const { notes, now } = renamed(kind, renamePoint);
      return [...notes, ...updatePoint(draft, now, after as Point)];
    }
    case 'type': {
      const { notes, now } = renamed(kind, renameType);
      return [...notes, ...updateType(draft, now, after as RecordType)];
    }
    case 'part':
      return storePart(draft, old as Part, after as Part);
    case 'suite':
      replaceSuite(draft, from, after as Suite);
      return [];
    default:
      if (from !== name) requireUnused(draft.model, { kind, name: from });
      draft.update(kind as Kind, from, after);
      return [];
  }
}
