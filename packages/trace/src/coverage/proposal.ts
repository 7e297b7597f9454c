import { normalise } from '@benchchain/chain';
import { hashOf, Identifier, Line, lineKind, lineText, quote, Title, wholeNumber } from '@benchchain/schema';
import * as z from 'zod';

export const Words = z.string().trim().min(1).max(1_000);

const Adaptation = z.strictObject({
  type: z.literal('adaptation'),
  procedure: Title,
  name: Title,
  line: Line,
  /** The step to put the line after, where 0 is the start; or the step to replace. Steps count from 1. */
  after: wholeNumber(0).optional(),
  replace: wholeNumber(1).optional(),
  why: Words,
});

const NewCase = z.strictObject({ type: z.literal('test_case'), procedure: Title, name: Title, why: Words });
const NewPoint = z.strictObject({ type: z.literal('data_point'), name: Identifier, why: Words });

/** What an assistant says is missing for a checkpoint. */
export const GivenProposal = z.discriminatedUnion('type', [Adaptation, NewCase, NewPoint]);
export type GivenProposal = z.infer<typeof GivenProposal>;

const id = z.string();

/** `anchor` is the text of the step that `after` or `replace` meant, by which it is found once others have moved. */
export const Proposal = z.discriminatedUnion('type', [
  Adaptation.extend({ id, anchor: z.string().optional() }),
  NewCase.extend({ id }),
  NewPoint.extend({ id }),
]);
export type Proposal = z.infer<typeof Proposal>;

/** The same for the same proposal in any run, however it is explained, so that a decision on it stands. */
export function proposalId(requirement: string, proposal: GivenProposal, anchor: string | undefined): string {
  const what =
    proposal.type === 'adaptation'
      ? [
          { ...proposal.line, [lineKind(proposal.line)]: normalise(lineText(proposal.line)) },
          proposal.replace !== undefined,
          anchor,
        ]
      : [];
  return `p${hashOf(JSON.stringify([requirement, proposal.type, 'procedure' in proposal && proposal.procedure, proposal.name, ...what])).slice(0, 10)}`;
}

export function describeProposal(proposal: GivenProposal): string {
  if (proposal.type === 'data_point') return `create the data point ${proposal.name}`;
  const place = `${quote(proposal.name)} in ${quote(proposal.procedure)}`;
  if (proposal.type === 'test_case') return `write the test case ${place}`;
  const { line, after, replace } = proposal;
  const words = `${lineKind(line)} ${quote(lineText(line))}`;
  return replace === undefined
    ? `add ${words} ${after ? `after step ${after}` : 'at the start'} of ${place}`
    : `replace step ${replace} of ${place} with ${words}`;
}
