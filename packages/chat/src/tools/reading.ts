import { checkProcedures } from '@benchchain/checks';
import {
  definitionText,
  inlineText,
  listBlocks,
  listDataPoints,
  listRecordTypes,
  listSteps,
  type Operation,
  page,
  pageText,
  pagingKeys,
  readStep,
  readTestCase,
  similarSteps,
} from '@benchchain/operations';
import { formatFinding, PROCEDURE_PHASES, plural } from '@benchchain/schema';
import * as z from 'zod';
import { fingerprintOf, resolveCase, snapshotOf } from '../bound-case.js';
import type { Work } from '../work.js';
import { textFrom, textTool } from './tool.js';

const cursorOnly = z.strictObject({ cursor: pagingKeys.cursor });

export function readingTools({ conversation, bound }: Work): Operation[] {
  const readCase = textTool(
    {
      name: 'read_case',
      description: "Read the test case, its procedure's preparation, and the steps and data points that they use.",
      effect: 'read',
      input: cursorOnly,
    },
    async ({ cursor }, context) => {
      const model = await context.store.model();
      conversation.save({ seen: fingerprintOf(model, bound) });
      const { procedures, steps, points } = snapshotOf(model, bound);
      const preparation = PROCEDURE_PHASES.map((phase) => [phase, procedures[0]?.[phase] ?? []]);
      const testCase = await textFrom(readTestCase, { procedure: bound.procedure, name: bound.case, cursor }, context);
      if (cursor) return testCase;
      const lists = [
        ['Steps:', ...steps.map(inlineText)],
        ['Data points:', ...points.map(inlineText)],
      ];
      return [testCase, definitionText(Object.fromEntries(preparation)), ...lists.map((list) => list.join('\n'))].join(
        '\n\n',
      );
    },
  );

  const checkCase = textTool(
    { name: 'check_case', description: 'Find what would not run in the test case.', effect: 'read', input: cursorOnly },
    async (paging, { store, rules }) => {
      const model = await store.model();
      const [findings, info] = page(checkProcedures(model, [resolveCase(model, bound)], { rules }), paging);
      return pageText(`${plural(info.total, 'finding')}.`, findings.map(formatFinding), info);
    },
  );

  // Steps, blocks, points and types are a library that holds nothing of other cases.
  return [readCase, checkCase, listSteps, readStep, similarSteps, listBlocks, listDataPoints, listRecordTypes];
}
