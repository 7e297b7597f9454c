import { type Draft, type Entry, looseningsOf, requireCase, type Subject, versionsOf } from '@benchchain/chain';
import {
  type Definition,
  formatFinding,
  type Procedure,
  plural,
  Sentence,
  type TestCase,
  Title,
} from '@benchchain/schema';
import * as z from 'zod';
import { defineChange } from '../change/define-change.js';
import { readDraft } from '../change/read-draft.js';
import { defineOperation } from '../operation.js';
import type { Context } from '../workbench.js';
import { editShared } from './edits.js';
import { type PlacedFinding, placedFindings } from './placed-findings.js';
import { applyEdit, Edit, EditableKind, saveDefinition } from './save-definition.js';
import { definitionText } from './shared.js';

const toolset = 'editing';
const MOST_LOOSENED = 100;

function entryOf({ model }: Draft, { kind, name, procedure = '' }: Subject): Entry {
  return kind === 'case' || kind === 'file' ? model.require('procedure', procedure) : model.require(kind, name);
}

/** A procedure's findings here leave out those of its cases, as its definition does. */
function findingsOf(draft: Draft, subject: Subject, { rules }: Context): PlacedFinding[] {
  const only = subject.kind === 'case' ? subject.name : undefined;
  return placedFindings(draft.model, entryOf(draft, subject), rules, only).filter((finding) => finding.case === only);
}

function findingsText(findings: readonly PlacedFinding[]): string {
  return [`${plural(findings.length, 'finding')}.`, ...findings.map(formatFinding)].join('\n');
}

export const readDefinition = defineOperation({
  name: 'read_definition',
  toolset,
  description: 'Read a whole definition or test case for a form, with its findings in place.',
  effect: 'read',
  only: ['person'],
  input: z.strictObject({ kind: EditableKind, name: Sentence, procedure: Title.optional() }),
  run: (subject, context) =>
    readDraft(context.store, (draft) => {
      const entry = entryOf(draft, subject);
      const definition = (
        subject.kind === 'case'
          ? requireCase(entry.definition as Procedure, subject.name)
          : versionsOf(entry)[0]?.content
      ) as Definition | TestCase;
      return { definition, file: entry.file, findings: findingsOf(draft, subject, context) };
    }),
  text: ({ definition, findings }) => `${findingsText(findings)}\n${definitionText(definition)}`,
});

export const readProcedure = defineOperation({
  name: 'read_procedure',
  toolset,
  description: 'Read a whole procedure, with its findings placed by case, list and line.',
  effect: 'read',
  only: ['person'],
  input: z.strictObject({ procedure: Title }),
  async run({ procedure }, { store, rules }) {
    const model = await store.model();
    const entry = model.require('procedure', procedure);
    return { procedure: entry.definition, file: entry.file, findings: placedFindings(model, entry, rules) };
  },
  text: ({ procedure, findings }) => `${findingsText(findings)}\n${definitionText(procedure)}`,
});

export const checkDraft = defineOperation({
  name: 'check_draft',
  toolset,
  description: 'The findings that save_definition would leave, and the limits it would loosen. Writes nothing.',
  effect: 'read',
  only: ['person'],
  input: Edit,
  run: (edit, context) =>
    readDraft(context.store, (draft) => {
      const { subject, notes } = applyEdit(draft, edit, context.store.state);
      const loosened = looseningsOf(draft.model, draft.changes());
      return {
        findings: findingsOf(draft, subject, context),
        loosened: loosened.slice(0, MOST_LOOSENED),
        loosened_total: loosened.length,
        notes,
      };
    }),
  text: ({ findings, loosened, notes }) =>
    [findingsText(findings), ...loosened.map(({ text }) => text), ...notes].join('\n'),
});

export const deleteDefinition = defineChange({
  name: 'delete_definition',
  toolset,
  description: 'Delete a part or a bench. The last part with a characteristic that a check uses is refused.',
  effect: 'change',
  only: ['person'],
  input: z.strictObject({ kind: z.enum(['part', 'bench']), name: Title }),
  plan: (draft, { kind, name }) => editShared(draft, { kind, name }, () => draft.remove(kind, name), true),
});

export const editingToolset = [deleteDefinition, readDefinition, readProcedure, checkDraft, saveDefinition];
