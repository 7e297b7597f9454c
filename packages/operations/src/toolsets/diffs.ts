import {
  type Change,
  describeChange,
  type Loosening,
  looseningsByCause,
  type Subject,
  subjectKey,
  subjectOf,
} from '@benchchain/chain';
import { diffOf } from '@benchchain/marking';

const LONGEST_DIFF = 2_500;
const MOST_LOOSENED = 3;

/** One change as a reader is shown it. */
export interface ChangeView {
  subject: Subject;
  summary: string;
  /** A host that keeps results may add each one's `effect` on past runs. */
  loosened: (Omit<Loosening, 'causes'> & { effect?: string })[];
  loosened_total: number;
  diff: string;
}

/** Unless it is wanted `whole`, a long diff or list is cut so that it fits in a tool's answer. */
export function viewChange(change: Change, loosened: readonly Loosening[], whole: boolean): ChangeView {
  const diff = diffOf(change);
  const cut = !whole && diff.length > LONGEST_DIFF;
  return {
    subject: subjectOf(change),
    summary: describeChange(change),
    loosened: loosened.slice(0, whole ? undefined : MOST_LOOSENED).map(({ causes: _, ...rest }) => rest),
    loosened_total: loosened.length,
    diff: cut ? `${diff.slice(0, LONGEST_DIFF)}\n… cut here; pass limit for the whole diff` : diff,
  };
}

export function changeText(heading: string, { loosened, loosened_total, diff }: ChangeView): string {
  const more = loosened_total - loosened.length;
  return [
    `\n${heading}`,
    ...loosened.map(({ text, effect }) => (effect ? `${text}\n  On past runs: ${effect}.` : text)),
    ...(more ? [`And ${more} more; pass limit for all.`] : []),
    diff,
  ].join('\n');
}

/** Pairs each change with what it loosened. Those that loosened anything come first. */
export function loosenedFirst<T extends Change>(
  changes: readonly T[],
  loosened: readonly Loosening[],
): [T, Loosening[]][] {
  const byCause = looseningsByCause(loosened);
  const paired = changes.map((change): [T, Loosening[]] => [change, byCause.get(subjectKey(subjectOf(change))) ?? []]);
  return paired.sort(([, a], [, b]) => Number(b.length > 0) - Number(a.length > 0));
}
