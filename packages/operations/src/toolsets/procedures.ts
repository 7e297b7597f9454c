import { folderOf, replaceProcedure, requireUnused } from '@benchchain/chain';
import { describable, Procedure, Title } from '@benchchain/schema';
import * as z from 'zod';
import { defineChange } from '../change/define-change.js';
import { patched } from './edits.js';
import { setPreparation } from './preparation.js';
import { checkProcedure, listProcedures, listTestCases } from './read-procedures.js';
import { folderKey } from './shared.js';

const toolset = 'procedures';

export const createProcedure = defineChange({
  name: 'create_procedure',
  toolset,
  description: 'Create an empty procedure: the test cases that run together on one unit.',
  effect: 'write',
  input: Procedure.pick({ name: true, description: true, tags: true }).extend(folderKey),
  plan: (draft, { folder, ...procedure }) => void draft.create('procedure', procedure, { folder }),
});

export const updateProcedure = defineChange({
  name: 'update_procedure',
  toolset,
  description: 'Rename a procedure, or replace its description or tags. Suites and past runs follow a new name.',
  effect: 'change',
  input: z.strictObject({ procedure: Title, new_name: Title.optional(), ...describable }),
  plan(draft, { procedure, new_name, ...given }) {
    const { cases, ...head } = draft.model.require('procedure', procedure).definition;
    replaceProcedure(draft, procedure, { ...patched(Procedure, head, { ...given, name: new_name }), cases });
    return [];
  },
});

export const copyProcedure = defineChange({
  name: 'copy_procedure',
  toolset,
  description: 'Copy a procedure with its cases and preparation.',
  effect: 'write',
  input: z.strictObject({ procedure: Title, new_name: Title, ...folderKey }),
  plan(draft, { procedure, new_name, folder }) {
    const { definition, file } = draft.model.require('procedure', procedure);
    draft.copy('procedure', procedure, { ...definition, name: new_name }, { folder: folder ?? folderOf(file) });
    return [];
  },
});

export const moveProcedure = defineChange({
  name: 'move_procedure',
  toolset,
  description: 'Move a procedure to a folder; "" is the top.',
  effect: 'change',
  input: z.strictObject({ procedure: Title, folder: z.string() }),
  plan: (draft, { procedure, folder }) => void draft.move('procedure', procedure, { folder }),
});

export const deleteProcedure = defineChange({
  name: 'delete_procedure',
  toolset,
  description: 'Delete a procedure with its cases. Refused while a suite names it. Past runs stay.',
  effect: 'change',
  input: z.strictObject({ procedure: Title }),
  plan(draft, { procedure }) {
    const { name } = draft.model.require('procedure', procedure).definition;
    requireUnused(draft.model, { kind: 'procedure', name });
    draft.remove('procedure', name);
    return [];
  },
});

export const procedureToolset = [
  listProcedures,
  listTestCases,
  createProcedure,
  updateProcedure,
  copyProcedure,
  moveProcedure,
  deleteProcedure,
  checkProcedure,
  setPreparation,
];
