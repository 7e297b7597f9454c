import type { Model, Names, Snapshot } from '@benchchain/chain';
import { caseKey } from './names.js';

/** What today's definitions mark as sensitive. It applies to past runs too. */
export interface Marks {
  points: ReadonlySet<string>;
  /** Columns, by `caseKey`. */
  columns: ReadonlyMap<string, readonly string[]>;
  /** Equal for equal marks. */
  stamp: string;
}

const known = new WeakMap<Model, { version: number; marks: Marks }>();

export function marksOf(model: Model): Marks {
  const cached = known.get(model);
  if (cached?.version === model.version) return cached.marks;
  const points = model.all('point').flatMap(({ name, sensitive }) => (sensitive ? name : []));
  const columns = new Map<string, string[]>();
  for (const { name: procedure, cases = [] } of model.all('procedure')) {
    for (const { name, sensitive } of cases)
      if (sensitive?.length) columns.set(caseKey({ procedure, name }), sensitive);
  }
  const marks = { points: new Set(points), columns, stamp: JSON.stringify([points.sort(), [...columns].sort()]) };
  known.set(model, { version: model.version, marks });
  return marks;
}

/** The definitions of a run that started at `at`, with today's marks added to their own. */
export function withMarks(snapshot: Snapshot, { points, columns }: Marks, names: Names, at: string): Snapshot {
  if (points.size === 0 && columns.size === 0) return snapshot;
  return {
    ...snapshot,
    points: snapshot.points.map((point) =>
      points.has(names.current('point', point.name, at)) ? { ...point, sensitive: true } : point,
    ),
    procedures: snapshot.procedures.map((procedure) => ({
      ...procedure,
      cases: procedure.cases?.map((item) => {
        const marked = columns.get(caseKey(names.currentCase({ procedure: procedure.name, name: item.name }, at)));
        return marked ? { ...item, sensitive: [...(item.sensitive ?? []), ...marked] } : item;
      }),
    })),
  };
}
