import { requireLoaded } from '@benchchain/chain';
import { readDraft, type Store } from '@benchchain/operations';
import { type CaseResult, latestResults, standingOf } from '@benchchain/results';
import type { SourcedRequirement } from '../requirements/requirement.js';
import { rewordingIn } from '../requirements/wordings.js';
import { type CurrentLink, linkedCheckpoints } from './links.js';
import { CoverageState } from './state.js';

/** Worst first. A requirement has the worst of its checkpoints, and a checkpoint the worst of its cases. */
export const COVERAGE_STATUSES = ['failed', 'error', 'uncovered', 'not_run', 'stale', 'unconfirmed', 'passed'] as const;
export type CoverageStatus = (typeof COVERAGE_STATUSES)[number];

export interface MatrixLink extends CurrentLink {
  status: CoverageStatus;
  /** The latest real one. */
  result?: CaseResult;
  /** What has changed since that result. */
  changed?: ('requirement' | 'case')[];
}

export interface MatrixCheckpoint {
  text?: string;
  status: CoverageStatus;
  links: MatrixLink[];
}

export interface MatrixRow extends Pick<SourcedRequirement, 'id' | 'title' | 'text' | 'source' | 'section'> {
  status: CoverageStatus;
  /** Who confirmed its checkpoints. */
  confirmed_by?: string;
  /** Its checkpoints were made for an earlier wording. */
  outdated: boolean;
  checkpoints: MatrixCheckpoint[];
}

/** Computed from the definitions and the records of real runs. No one can write a status. */
export async function computeMatrix(
  store: Store,
  wanted: (requirement: SourcedRequirement) => boolean = () => true,
): Promise<MatrixRow[]> {
  const rows = await readDraft(store, (draft) => {
    // A failing case or a whole source, in a file that does not load, would be left out without a word.
    requireLoaded(draft.model, ['procedure', 'source']);
    const state = new CoverageState(draft);
    const checkpointsOf = linkedCheckpoints(state);
    return [...state.requirements.values()].filter(wanted).map((requirement) => {
      const split = state.decompositions.get(requirement.id);
      return {
        requirement,
        split,
        outdated: split !== undefined && !state.isCurrent(split),
        checkpoints: checkpointsOf(requirement.id),
      };
    });
  });
  const links = rows
    .flatMap(({ checkpoints }) => checkpoints.flatMap((checkpoint) => checkpoint.links))
    .filter(({ gone }) => !gone);
  const results =
    links.length > 0
      ? await latestResults(
          store,
          links.map(({ procedure, name }) => ({ procedure, name })),
        )
      : [];
  const resultOf = new Map(links.map((link, index) => [link, results[index]]));
  const isReworded = rewordingIn(store.state);
  return rows.map(({ requirement, split, outdated, checkpoints: linked }) => {
    const { id, title, text, source, section } = requirement;
    const checkpoints = linked.map((checkpoint) => {
      const judged = checkpoint.links
        .map((link) => judge(link, resultOf.get(link), (at) => isReworded(requirement, at)))
        .sort((a, b) => rank(a.status) - rank(b.status));
      return { text: checkpoint.text, status: judged[0]?.status ?? 'uncovered', links: judged };
    });
    const cap: CoverageStatus = outdated ? 'stale' : split && !split.confirmed ? 'unconfirmed' : 'passed';
    const status = checkpoints.reduce<CoverageStatus>(
      (worst, item) => (rank(item.status) < rank(worst) ? item.status : worst),
      cap,
    );
    return { id, title, text, source, section, status, confirmed_by: split?.confirmed?.by, outdated, checkpoints };
  });
}

function rank(status: CoverageStatus): number {
  return COVERAGE_STATUSES.indexOf(status);
}

function judge(link: CurrentLink, result: CaseResult | undefined, rewordedSince: (at: string) => boolean): MatrixLink {
  if (!result) return { ...link, status: link.gone ? 'uncovered' : 'not_run' };
  const reworded = rewordedSince(result.at);
  const changed = [...(reworded ? ['requirement' as const] : []), ...(result.stale ? ['case' as const] : [])];
  return { ...link, status: standingOf({ ...result, stale: changed.length > 0 }), result, changed };
}

export function countStatuses(rows: readonly MatrixRow[]): Record<CoverageStatus, number> {
  return Object.fromEntries(
    COVERAGE_STATUSES.map((status) => [status, rows.filter((row) => row.status === status).length]),
  ) as Record<CoverageStatus, number>;
}

export function verdictOf(counts: Record<CoverageStatus, number>): string {
  const total = Object.values(counts).reduce((sum, count) => sum + count, 0);
  const rest = COVERAGE_STATUSES.filter((status) => status !== 'passed' && counts[status] > 0).map(
    (status) => `${counts[status]} ${status.replace('_', ' ')}`,
  );
  return total === 0
    ? 'There is no requirement.'
    : `${[`${counts.passed} of ${total} requirements passed on a real unit`, ...rest].join(', ')}.`;
}
