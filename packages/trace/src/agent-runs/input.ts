import { Scalar, Title } from '@benchchain/schema';
import * as z from 'zod';
import { GivenProposal, Words } from '../coverage/proposal.js';
import { regressionKeys } from '../regression/select.js';

export const AgentRunKind = z.enum(['onboarding', 'coverage', 'regression']);
export type AgentRunKind = z.infer<typeof AgentRunKind>;

/** A test that an onboarding run read: the case that it became, or why it became none. */
export const OnboardedTest = z.strictObject({
  id: Scalar,
  procedure: Title.optional(),
  name: Title.optional(),
  skipped: Words.optional(),
});
export type OnboardedTest = z.infer<typeof OnboardedTest>;

const MappedRequirement = z.strictObject({
  id: Scalar,
  checkpoints: z
    .array(
      z.strictObject({
        text: Words,
        covered_by: z.array(z.strictObject({ procedure: Title, name: Title, check: z.string() })).default([]),
        proposals: z.array(GivenProposal).default([]),
      }),
    )
    .min(1),
});
export type MappedRequirement = z.infer<typeof MappedRequirement>;

const Judged = z.strictObject({ procedure: Title, name: Title, why: Words }).meta({ brief: '{procedure, name, why}' });

export const AgentRunInput = z.strictObject({
  kind: AgentRunKind,
  summary: z.string().trim().max(2_000).optional(),
  source: Title.optional().describe('onboarding: what was read'),
  tests: z
    .array(
      OnboardedTest.meta({
        brief: 'onboarding: {id, procedure, name} or {id, skipped: why}. Default: all imported from source',
      }),
    )
    .optional(),
  requirements: z
    .array(
      MappedRequirement.meta({
        brief:
          'coverage: {id, checkpoints: [{text, covered_by: [{procedure, name, check}], proposals: [{type: adaptation|test_case|data_point, procedure, name, why}]}]}. An adaptation adds line: {check: sentence}, and after or replace: step number',
      }),
    )
    .optional(),
  ...regressionKeys,
  add: z.array(Judged).optional(),
  leave_out: z.array(Judged).optional(),
  suite: Title.optional().describe('regression: save the cases as this'),
});
export type AgentRunInput = z.infer<typeof AgentRunInput>;

export const KEYS_BY_KIND: Record<AgentRunKind, readonly (keyof AgentRunInput)[]> = {
  onboarding: ['source', 'tests'],
  coverage: ['requirements'],
  regression: ['since', 'changes', 'add', 'leave_out', 'suite'],
};

const { shape } = AgentRunInput;
const briefly = { brief: 'As in save_agent_run' };

/** The same schema, published without repeating the help on its lists. */
export const AgentRunInputAgain = AgentRunInput.extend({
  tests: z.array(OnboardedTest.meta(briefly)).optional(),
  requirements: z.array(MappedRequirement.meta(briefly)).optional(),
  changes: z.array(shape.changes.unwrap().element.meta(briefly)).optional(),
});
