import { requireCase, resolverFor } from '@benchchain/chain';
import { preparationReports } from '@benchchain/checks';
import {
  formatPath,
  Lines,
  lineKind,
  lineText,
  PROCEDURE_PHASES,
  Procedure,
  refuse,
  refuseAll,
  TestCase,
  Title,
} from '@benchchain/schema';
import * as z from 'zod';
import { defineChange } from '../change/define-change.js';
import { patched } from './edits.js';

export const setPreparation = defineChange({
  name: 'set_preparation',
  toolset: 'procedures',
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

    const { before, after, ...own } = places;
    const { cases, ...head } = definition;
    draft.update('procedure', procedure, { ...patched(Procedure, head, own), cases });
    if (test_case !== undefined)
      draft.updateCase(procedure, test_case, patched(TestCase, requireCase(definition, test_case), { before, after }));
    return [];
  },
});
