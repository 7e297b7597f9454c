import { requireCase, resolverFor } from '@benchchain/chain';
import { checkProcedure as check, preparationReports } from '@benchchain/checks';
import {
  formatFinding,
  formatPath,
  Lines,
  lineKind,
  lineText,
  PROCEDURE_PHASES,
  Procedure,
  plural,
  refuse,
  refuseAll,
  TestCase,
  Title,
} from '@benchchain/schema';
import * as z from 'zod';
import { defineChange } from '../change/define-change.js';
import { defineOperation } from '../operation.js';
import { matchesSearch, page, pageText, pagingKeys } from '../paging.js';
import { folderKey, inlineText, searchKey } from './shared.js';

const toolset = 'procedures';

export const createProcedure = defineChange({
  name: 'create_procedure',
  toolset,
  description: 'Create an empty procedure: the test cases that run together on one unit.',
  effect: 'write',
  input: Procedure.pick({ name: true, description: true, tags: true }).extend(folderKey),
  plan: (draft, { folder, ...procedure }) => void draft.create('procedure', procedure, { folder }),
});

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

export const setPreparation = defineChange({
  name: 'set_preparation',
  toolset,
  description:
    'Set preparation and clean-up: of the procedure, or before and after one test_case. Each list given replaces that place; an empty one clears it. Lines need existing steps, with values written in.',
  effect: 'change',
  input: z.strictObject({
    procedure: Title,
    before_procedure: Lines.optional(),
    before_each: Lines.optional(),
    after_procedure: Lines.optional(),
    test_case: Title.optional(),
    before: Lines.optional(),
    after: Lines.optional(),
  }),
  plan(draft, { procedure, test_case, ...places }) {
    const { definition } = draft.model.require('procedure', procedure);
    const given = Object.entries(places).filter(([, lines]) => lines !== undefined);
    if (given.length === 0)
      refuse('invalid', 'No place was given.', `Pass ${PROCEDURE_PHASES.join(', ')}, before or after.`);
    if ((test_case !== undefined) !== (places.before !== undefined || places.after !== undefined)) {
      refuse('invalid', 'before and after go together with test_case.', 'For every case, use before_each.');
    }
    const resolver = resolverFor(draft.model);
    const reports = given.flatMap(([place, lines]) => {
      const resolved = lines.map((line) => resolver.line(lineKind(line), lineText(line)));
      const faultySteps = resolved.flatMap(({ step }) => (step ? resolver.stepProblems(step) : []));
      return [...preparationReports(resolved, [place]), ...faultySteps];
    });
    refuseAll(
      reports.map(({ path = [], message, fix }) => ({
        code: 'invalid',
        message: `${formatPath(path)}: ${message}`,
        fix,
      })),
    );

    const replaced = (keys: readonly string[]): object =>
      Object.fromEntries(
        given
          .filter(([place]) => keys.includes(place))
          .map(([place, lines]) => [place, lines.length ? lines : undefined]),
      );
    // Parsing puts the keys in the order in which a file has them.
    const { cases, ...head } = definition;
    draft.update('procedure', procedure, { ...Procedure.parse({ ...head, ...replaced(PROCEDURE_PHASES) }), cases });
    if (test_case !== undefined) {
      draft.updateCase(
        procedure,
        test_case,
        TestCase.parse({ ...requireCase(definition, test_case), ...replaced(['before', 'after']) }),
      );
    }
    return [];
  },
});

export const procedureToolset = [listProcedures, listTestCases, createProcedure, checkProcedure, setPreparation];
