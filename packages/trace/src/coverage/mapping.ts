import { didYouMean, lineText, quote, refuse } from '@benchchain/schema';
import { type GivenProposal, type Proposal, proposalId } from './proposal.js';
import { isCarriedOut } from './proposal-views.js';
import type { Link } from './records.js';
import type { CaseName, CoverageState } from './state.js';

/** Refuses a claim that is not true of the workspace: coverage is by a check that the case has. */
export function linkOf(state: CoverageState, { procedure, name, check }: CaseName & { check: string }): Link {
  const found = state.requireCase({ procedure, name });
  const line = state.findCheck(found, { check });
  if (!line) {
    const checks = found.testCase.steps.flatMap((step) => step.check ?? []);
    refuse(
      'not-found',
      `${quote(name)} has no check ${quote(check)}.`,
      didYouMean(check, checks, 'Give a check line as read_test_case shows it, or propose it.'),
    );
  }
  const [match] = state.model.matcher.match(lineText(line));
  return { procedure, name, check: lineText(line), step: match?.step.sentence, values: match?.values };
}

/** Refuses what cannot be done, or is so already. One that a person has decided on may be repeated as it was. */
export function proposalOf(state: CoverageState, requirement: string, given: GivenProposal): Proposal {
  const anchor = given.type === 'adaptation' ? anchorOf(state, given) : undefined;
  const proposal: Proposal = {
    id: proposalId(requirement, given, anchor),
    ...given,
    ...(anchor !== undefined && { anchor }),
  };
  if (isCarriedOut(state, proposal) && !state.standingDecision(proposal.id)) {
    const what = given.type === 'adaptation' ? `The line ${quote(lineText(given.line))}` : quote(given.name);
    refuse('exists', `${what} is there already.`, 'Propose only what is missing, and map the rest in covered_by.');
  }
  return proposal;
}

function anchorOf(
  state: CoverageState,
  adaptation: Extract<GivenProposal, { type: 'adaptation' }>,
): string | undefined {
  const { steps } = state.requireCase(adaptation).testCase;
  const { after, replace, name } = adaptation;
  if ((after === undefined) === (replace === undefined))
    refuse('invalid', 'An adaptation needs exactly one of after and replace.', 'Give the number of a step, from 1.');
  const number = after ?? replace ?? 0;
  if (number > steps.length) refuse('invalid', `${quote(name)} has no step ${number}.`, `It has ${steps.length}.`);
  const line = steps[number - 1];
  return line && lineText(line);
}
