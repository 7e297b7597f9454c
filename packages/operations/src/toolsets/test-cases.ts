import { requireCase } from '@benchchain/chain';
import { plural, TestCase, Title } from '@benchchain/schema';
import * as z from 'zod';
import { defineChange } from '../change/define-change.js';
import { defineOperation } from '../operation.js';
import { page, pageText, pagingKeys } from '../paging.js';
import { definitionText } from './shared.js';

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

export const readTestCase = defineOperation({
  name: 'read_test_case',
  toolset,
  description: 'Read one test case. A long variants table comes in pages.',
  effect: 'read',
  input: z.strictObject({ procedure: Title, name: Title, ...pagingKeys }),
  async run({ procedure, name, ...paging }, { store }) {
    const testCase = requireCase((await store.model()).require('procedure', procedure).definition, name);
    const [variants, info] = page(testCase.variants ?? [], paging);
    const paged = variants.length < info.total ? { variants, ...info } : {};
    return { procedure, ...testCase, tags: testCase.tags ?? [], ...paged };
  },
  text: definitionText,
});

export const readTestCases = defineOperation({
  name: 'read_test_cases',
  toolset,
  description: 'Read several test cases of a procedure at once, or all of them.',
  effect: 'read',
  input: z.strictObject({ procedure: Title, names: z.array(Title).optional(), ...pagingKeys }),
  async run({ procedure, names, ...paging }, { store }) {
    const { definition } = (await store.model()).require('procedure', procedure);
    const wanted = names?.map((name) => requireCase(definition, name)) ?? definition.cases ?? [];
    const [cases, info] = page(wanted, paging, (testCase) => ({ ...testCase, tags: testCase.tags ?? [] }));
    return { procedure, cases, ...info };
  },
  text: (list) =>
    pageText(
      `${plural(list.total, 'test case')} of ${list.procedure}.`,
      list.cases.map((item) => definitionText([item])),
      list,
    ),
});

export const testCaseToolset = [readTestCase, readTestCases, createTestCase];
