import { relocateCase, removeCase, replaceCase, requireCase, requireUnused } from '@benchchain/chain';
import { PROCEDURE_PHASES, quote, refuse, sameData, TestCase, Title, wholeNumber } from '@benchchain/schema';
import * as z from 'zod';
import { defineChange } from '../change/define-change.js';
import { patched } from './edits.js';
import { readTestCase, readTestCases } from './read-test-cases.js';

const toolset = 'test-cases';

export const createTestCase = defineChange({
  name: 'create_test_case',
  toolset,
  description:
    "Add a test case to a procedure. Each line is a step's sentence with values or <columns> written in; each variants row is a run of its own. Answers with its findings.",
  effect: 'write',
  input: z.strictObject({ procedure: Title, ...TestCase.shape }),
  plan: (draft, { procedure, ...testCase }) => void draft.setCases(procedure, (cases) => [...cases, testCase]),
});

export const updateTestCase = defineChange({
  name: 'update_test_case',
  toolset,
  description:
    'Change or rename a test case. Each key given replaces that part; an empty one clears it. Says when a limit was loosened or a check removed.',
  effect: 'change',
  input: z.strictObject({ procedure: Title, ...TestCase.partial().shape, name: Title, new_name: Title.optional() }),
  plan(draft, { procedure, name, new_name, ...given }) {
    const old = requireCase(draft.model.require('procedure', procedure).definition, name);
    replaceCase(draft, procedure, old.name, patched(TestCase, old, { ...given, name: new_name }));
    return [];
  },
});

export const moveTestCase = defineChange({
  name: 'move_test_case',
  toolset,
  description:
    'Move a test case to another procedure, or to a position (from 1; default last). Suites and past runs follow.',
  effect: 'change',
  input: z.strictObject({
    procedure: Title,
    name: Title,
    to_procedure: Title.optional(),
    position: wholeNumber(1).optional(),
  }),
  plan(draft, { procedure, name, to_procedure, position }) {
    if (to_procedure === undefined && position === undefined)
      refuse('invalid', 'No place was given.', 'Pass to_procedure or position.');
    const from = draft.model.require('procedure', procedure).definition;
    const to = draft.model.require('procedure', to_procedure ?? procedure).definition;
    relocateCase(draft, from.name, requireCase(from, name).name, to.name, position && position - 1);
    const differing = PROCEDURE_PHASES.filter((phase) => !sameData(from[phase], to[phase]));
    return differing.length > 0
      ? [`The case now runs with another ${differing.join(' and ')}, that of ${quote(to.name)}.`]
      : [];
  },
});

export const deleteTestCase = defineChange({
  name: 'delete_test_case',
  toolset,
  description: 'Delete a test case. Refused while a suite names it. Past runs stay.',
  effect: 'change',
  input: z.strictObject({ procedure: Title, name: Title }),
  plan(draft, { procedure, name }) {
    requireUnused(draft.model, { kind: 'case', procedure, name });
    removeCase(draft, procedure, name);
    return [];
  },
});

export const testCaseToolset = [
  readTestCase,
  readTestCases,
  createTestCase,
  updateTestCase,
  moveTestCase,
  deleteTestCase,
];
