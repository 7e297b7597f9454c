import { checkProcedure as check } from '@benchchain/checks';
import { formatFinding, plural, Title } from '@benchchain/schema';
import * as z from 'zod';
import { defineOperation } from '../operation.js';
import { matchesSearch, page, pageText, pagingKeys } from '../paging.js';
import { inlineText, searchKey } from './shared.js';

const toolset = 'procedures';

export const listTestCases = defineOperation({
  name: 'list_test_cases',
  toolset,
  description: 'List the test cases of one procedure, or of all. `runs` counts variants rows.',
  effect: 'read',
  input: z.strictObject({ procedure: Title.optional(), tag: Title.optional(), ...searchKey, ...pagingKeys }),
  async run({ procedure: only, tag, search, ...paging }, { store }) {
    const model = await store.model();
    const procedures = only === undefined ? model.all('procedure') : [model.require('procedure', only).definition];
    const found = procedures.flatMap((procedure) =>
      (procedure.cases ?? [])
        .filter((item) => !tag || item.tags?.includes(tag) || procedure.tags?.includes(tag))
        .filter((item) => matchesSearch(search, procedure.name, item.name, item.description))
        .map((item) => ({ procedure: procedure.name, item })),
    );
    const [cases, info] = page(found, paging, ({ procedure, item: { name, tags = [], covers, variants } }) => {
      return { procedure, name, tags, covers, runs: variants?.length ?? 1 };
    });
    return { cases, ...info };
  },
  text(list) {
    const lines = list.cases.map(({ procedure, name, tags, covers, runs }) =>
      [`${procedure} / ${name}`, plural(runs, 'run'), ...tags.map((tag) => `#${tag}`), ...(covers ?? [])].join(' · '),
    );
    return pageText(`${plural(list.total, 'test case')}.`, lines, list);
  },
});

export const listProcedures = defineOperation({
  name: 'list_procedures',
  toolset,
  description: 'List procedures. Naming one gives its preparation and clean-up too.',
  effect: 'read',
  input: z.strictObject({ procedure: Title.optional(), ...searchKey, ...pagingKeys }),
  async run({ procedure: only, search, ...paging }, { store }) {
    const model = await store.model();
    const entries = only === undefined ? model.entries('procedure') : [model.require('procedure', only)];
    const found = entries.filter(({ definition }) => matchesSearch(search, definition.name, definition.description));
    const [procedures, info] = page(found, paging, ({ definition: { cases, ...head }, file }) => {
      const { name, description, tags = [] } = head;
      return { ...(only === undefined ? { name, description } : head), tags, file, cases: cases?.length ?? 0 };
    });
    return { procedures, ...info };
  },
  text: (list) => pageText(`${plural(list.total, 'procedure')}.`, list.procedures.map(inlineText), list),
});

export const checkProcedure = defineOperation({
  name: 'check_procedure',
  toolset,
  description:
    'Find what would not run or could not fail, each with file, line and what to write instead. It cannot tell whether a limit is right.',
  effect: 'read',
  input: z.strictObject({ procedure: Title, ...pagingKeys }),
  async run({ procedure, ...paging }, { store, rules }) {
    const all = check(await store.model(), procedure, { rules });
    const errors = all.filter(({ severity }) => severity === 'error').length;
    const [findings, info] = page(all, paging);
    return { runnable: errors === 0, errors, warnings: all.length - errors, findings, ...info };
  },
  text(result) {
    const counts = `${plural(result.errors, 'error')}, ${plural(result.warnings, 'warning')}`;
    const verdict =
      result.total === 0 ? 'No findings.' : `${result.runnable ? 'It can run' : 'It will not run'}: ${counts}.`;
    return pageText(verdict, result.findings.map(formatFinding), result);
  },
});
