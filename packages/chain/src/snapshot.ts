import {
  type Bench,
  type Definitions,
  KINDS,
  type Kind,
  type Part,
  type Point,
  type Procedure,
  type RecordType,
  type Step,
} from '@benchchain/schema';
import { codePathOf } from './blocks/files.js';
import { Model } from './model.js';
import { forEachLine, type ResolvedProcedure } from './resolve/procedure.js';
import { pointsUsedBy, typesUsedBy, usesParts } from './uses.js';

/** The definitions that procedures depend on, and no others. */
export interface Dependencies {
  steps: Step[];
  points: Point[];
  types: RecordType[];
}

/** The exact definitions of a run. */
export interface Snapshot extends Dependencies {
  procedures: Procedure[];
  parts: Part[];
  bench?: Bench;
  /** The text of the blocks and scripts used, by path. */
  code: Record<string, string>;
}

export function dependenciesOf(model: Model, procedures: readonly ResolvedProcedure[]): Dependencies {
  const steps = new Set<Step>();
  for (const procedure of procedures) forEachLine(procedure, ({ step }) => step && steps.add(step));
  const names = new Set([...steps].flatMap((step) => pointsUsedBy(model, step)));
  const points = [...names].flatMap((name) => model.get('point', name) ?? []);
  return { steps: [...steps], points, types: [...new Set(points.flatMap((point) => typesUsedBy(model, point)))] };
}

export function takeSnapshot(
  model: Model,
  procedures: readonly ResolvedProcedure[],
  { bench, parts }: { bench?: Bench; parts: readonly Part[] },
): Snapshot {
  const dependencies = dependenciesOf(model, procedures);
  const paths = dependencies.steps.flatMap(({ does }) => codePathOf(does) ?? []);
  return {
    procedures: procedures.map(({ definition, cases }) => ({
      ...definition,
      cases: cases.map((item) => item.definition),
    })),
    ...dependencies,
    parts: dependencies.steps.some((step) => usesParts(model, step)) ? [...parts] : [],
    bench,
    code: Object.fromEntries(paths.map((path) => [path, model.document(path)?.text ?? ''])),
  };
}

/** A model of a past run's definitions, in which its lines resolve as they did then. */
export function modelOfSnapshot(snapshot: Snapshot): Model {
  const model = Model.fromFiles(snapshot.code);
  const add = <K extends Kind>(kind: K, definitions: readonly Definitions[K][]): void => {
    const path = `${KINDS[kind].folder}/snapshot.yaml`;
    const entries = definitions.map((definition) => ({ kind, file: path, definition }));
    model.setDocument(path, { path, role: kind, text: '', entries, findings: [] });
  };
  add('type', snapshot.types);
  add('point', snapshot.points);
  add('step', snapshot.steps);
  add('part', snapshot.parts);
  add('procedure', snapshot.procedures);
  add('bench', snapshot.bench ? [snapshot.bench] : []);
  return model;
}
