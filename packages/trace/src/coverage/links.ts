import { groupBy, lineText } from '@benchchain/schema';
import { proposalViews } from './proposal-views.js';
import type { Link } from './records.js';
import type { CaseName, CoverageState } from './state.js';

/** A case as it is named now, and the check in it. */
export interface CurrentLink extends CaseName {
  /** Absent where the whole case is meant. */
  check?: string;
  /** The case or the check is no longer there. */
  gone?: true;
}

export interface LinkedCheckpoint {
  /** Absent for the requirement as a whole, which holds the cases that name it in `covers`. */
  text?: string;
  links: CurrentLink[];
}

/** For each requirement, its checkpoints and what covers them now: by a mapping, an approval carried out, or `covers`. */
export function linkedCheckpoints(state: CoverageState): (requirement: string) => LinkedCheckpoint[] {
  const claims = state.model
    .all('procedure')
    .flatMap(({ name: procedure, cases = [] }) =>
      cases.flatMap(({ name, covers = [] }) => covers.map((id) => ({ id, procedure, name }))),
    );
  const claiming = groupBy(claims, ({ id }) => id);
  const carriedOut = groupBy(
    [...proposalViews(state).values()].filter((view) => view.state === 'done'),
    (view) => `${view.requirement}\n${view.checkpoint}`,
  );
  const current = (link: CaseName & Partial<Link>, at: string): CurrentLink => {
    const found = state.findCase(link, at);
    const line =
      found && link.check !== undefined ? state.findCheck(found, { ...link, check: link.check }, at) : undefined;
    const { procedure, name } = found ?? link;
    return {
      procedure,
      name,
      check: line ? lineText(line) : link.check,
      gone: !found || (link.check !== undefined && !line) || undefined,
    };
  };
  return (requirement) => {
    const { checkpoints = [], at = '' } = state.decompositions.get(requirement) ?? {};
    const mapped = checkpoints.map(({ text, covered_by }): LinkedCheckpoint => {
      const approved = (carriedOut.get(`${requirement}\n${text}`) ?? []).flatMap(({ proposal, proposed_at }) => {
        if (proposal.type === 'data_point' || (proposal.type === 'adaptation' && proposal.line.check === undefined))
          return [];
        const { procedure, name } = proposal;
        return {
          ...current(
            { procedure, name, check: proposal.type === 'adaptation' ? proposal.line.check : undefined },
            proposed_at,
          ),
          replaces: proposal.type === 'adaptation' && proposal.replace !== undefined && proposal.anchor,
        };
      });
      const kept = covered_by
        .map((link) => current(link, at))
        .filter(
          (link) =>
            !approved.some((other) => sameCase(link, other) && [other.check, other.replaces].includes(link.check)),
        );
      return { text, links: [...kept, ...approved.map(({ replaces: _, ...link }) => link)] };
    });
    const others = (claiming.get(requirement) ?? []).filter(
      (claim) => !mapped.some(({ links }) => links.some((link) => sameCase(link, claim))),
    );
    const whole = { links: others.map(({ procedure, name }) => ({ procedure, name })) };
    return mapped.length === 0 || others.length > 0 ? [...mapped, whole] : mapped;
  };
}

function sameCase(a: CaseName, b: CaseName): boolean {
  return a.procedure === b.procedure && a.name === b.name;
}
