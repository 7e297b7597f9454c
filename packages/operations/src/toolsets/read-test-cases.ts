import { requireCase } from '@benchchain/chain';
import { plural, Title } from '@benchchain/schema';
import * as z from 'zod';
import { defineOperation } from '../operation.js';
import { page, pageText, pagingKeys } from '../paging.js';
import { definitionText } from './shared.js';

const toolset = 'test-cases';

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
