import type { Draft } from '@benchchain/chain';
import type { Planning } from '@benchchain/operations';
import { isRefusal, listed, plural, quote, Refusal, refuse, sameData } from '@benchchain/schema';
import { linkOf, proposalOf } from '../coverage/mapping.js';
import { type Checkpoint, writeDecompositions } from '../coverage/records.js';
import { CoverageState } from '../coverage/state.js';
import { unique } from '../files/text.js';
import { revisionOf } from '../requirements/requirement.js';
import type { AgentRunInput } from './input.js';
import type { AgentRunBody, AgentRunEntry } from './record.js';

/** Lays a run's mappings onto the state. Each must name a check that is there; what a person decided is left alone. */
export function planCoverage(
  draft: Draft,
  { requirements = [] }: AgentRunInput,
  run: { id: string; at: string },
  { attempt }: Planning,
): AgentRunBody {
  if (requirements.length === 0) refuse('invalid', 'A coverage run needs requirements.', 'read_sources lists them.');
  const state = new CoverageState(draft);
  const entries: Extract<AgentRunEntry, { type: 'requirement' }>[] = [];
  const seen = new Set<string>();
  const each = <T, R>(place: string, items: readonly T[], convert: (item: T) => R): R[] => {
    const results: R[] = [];
    for (const item of items) attempt(() => void results.push(placed(place, () => convert(item))));
    return results;
  };
  for (const { id, checkpoints: given } of requirements) {
    const checkpoints = given.map(({ text, covered_by, proposals }): Checkpoint => {
      const place = `${id}, ${quote(text)}`;
      return {
        text,
        covered_by: each(place, covered_by, (link) => linkOf(state, link)),
        proposals: each(place, proposals, (proposal) => proposalOf(state, id, proposal)),
      };
    });
    attempt(() => {
      const requirement = state.require(id);
      const texts = checkpoints.map(({ text }) => text);
      if (seen.size === seen.add(id).size || unique(texts).length < texts.length)
        refuse('invalid', `${id} or one of its checkpoints is listed twice.`, 'List each once.');
      const saved = state.decompositions.get(id);
      const confirmed = saved && state.isCurrent(saved) ? saved.confirmed : undefined;
      const agreed = saved?.checkpoints.map(({ text }) => text) ?? [];
      if (confirmed && !sameData(agreed.toSorted(), texts.toSorted())) {
        refuse(
          'conflict',
          `${confirmed.by} confirmed other checkpoints for ${id}: ${listed(agreed.map(quote))}.`,
          'Use those, or ask the user and call confirm_decomposition.',
        );
      }
      state.decompositions.set(id, {
        requirement: id,
        revision: revisionOf(requirement),
        at: run.at,
        run: run.id,
        confirmed,
        checkpoints,
      });
      entries.push({ type: 'requirement', id, title: requirement.title, text: requirement.text, checkpoints });
    });
  }
  writeDecompositions(draft, state.decompositions);
  const all = entries.flatMap(({ checkpoints }) => checkpoints);
  const proposals = unique(all.flatMap((checkpoint) => checkpoint.proposals.map(({ id }) => id)));
  const covered = all.filter(({ covered_by }) => covered_by.length > 0).length;
  return {
    verdict: `${plural(entries.length, 'requirement')}: ${covered} of ${plural(all.length, 'checkpoint')} covered, ${plural(proposals.length, 'proposal')}.`,
    sources: unique(entries.map(({ id }) => state.require(id).source)),
    entries,
    notes: notesOn(
      state,
      proposals,
      entries.map(({ id }) => id),
    ),
  };
}

/** Says in each reason where in the run it arose. */
function placed<T>(place: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw isRefusal(error)
      ? new Refusal(error.reasons.map((reason) => ({ ...reason, message: `${place}: ${reason.message}` })))
      : error;
  }
}

function notesOn(state: CoverageState, proposals: readonly string[], requirements: readonly string[]): string[] {
  const lists: [string, string[]][] = [
    [
      'Earlier decisions stand',
      proposals.flatMap((id) => (state.standingDecision(id) ? `${id} ${state.standingDecision(id)?.decision}` : [])),
    ],
    [
      'Open again, as their requirement has changed',
      proposals.filter((id) => state.decisions.has(id) && !state.standingDecision(id)),
    ],
    ['New, for a person to decide', proposals.filter((id) => !state.decisions.has(id))],
    [
      'Not confirmed yet, so they cannot pass; ask the user, then call confirm_decomposition',
      requirements.filter((id) => !state.decompositions.get(id)?.confirmed),
    ],
  ];
  return lists.filter(([, items]) => items.length > 0).map(([words, items]) => `${words}: ${listed(items)}.`);
}
