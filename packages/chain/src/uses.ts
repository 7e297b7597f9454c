import {
  CASE_PHASES,
  type Line,
  lineText,
  type Phase,
  type Point,
  PROCEDURE_PHASES,
  type Procedure,
  type RecordType,
  type Step,
  type TestCase,
} from '@benchchain/schema';
import { blocksPath, codePathOf } from './blocks/files.js';
import { type Model, perLibrary } from './model.js';
import { resolverFor } from './resolve/resolver.js';
import { fillColumns } from './sentences/columns.js';

/** Where a line stands. */
export interface LinePlace {
  procedure: Procedure;
  /** Undefined in the procedure's own preparation and clean-up. */
  testCase: TestCase | undefined;
  phase: Phase;
  index: number;
  line: Line;
}

export function* linesOf(procedure: Procedure): Generator<LinePlace> {
  for (const phase of PROCEDURE_PHASES) {
    for (const [index, line] of (procedure[phase] ?? []).entries()) {
      yield { procedure, testCase: undefined, phase, index, line };
    }
  }
  for (const testCase of procedure.cases ?? []) {
    for (const phase of CASE_PHASES) {
      for (const [index, line] of (testCase[phase] ?? []).entries()) yield { procedure, testCase, phase, index, line };
    }
  }
}

/** The texts that a line comes to: one for each variants row where it has a column. */
export function textsOf({ line, phase, testCase }: LinePlace): string[] {
  const text = lineText(line);
  const rows = phase === 'steps' && text.includes('<') ? testCase?.variants : undefined;
  return rows?.length ? rows.map((row) => fillColumns(text, row)) : [text];
}

function append<K, V>(index: Map<K, V[]>, key: K, value: V): void {
  const values = index.get(key);
  if (!values) index.set(key, [value]);
  else if (values.at(-1) !== value) values.push(value);
}

const procedureIndexes = perLibrary(() => new WeakMap<Procedure, Map<Step, LinePlace[]>>());

/** The steps that a procedure uses, each with its lines. An ambiguous line uses every step it could mean. */
export function stepsUsedBy(model: Model, procedure: Procedure): ReadonlyMap<Step, readonly LinePlace[]> {
  const indexes = procedureIndexes(model);
  let index = indexes.get(procedure);
  if (!index) {
    index = new Map();
    for (const place of linesOf(procedure)) {
      for (const text of textsOf(place)) for (const { step } of model.matcher.match(text)) append(index, step, place);
    }
    indexes.set(procedure, index);
  }
  return index;
}

/** The names of the data points that a step uses. */
export function pointsUsedBy(model: Model, { does }: Step): string[] {
  if (does.type === 'script') return does.points ?? [];
  if (does.type !== 'blocks') return 'point' in does ? [does.point] : [];
  const mentions = resolverFor(model).program(blocksPath(does.file))?.mentions ?? [];
  return [...new Set(mentions.flatMap(({ referent }) => ('point' in referent ? referent.point : [])))];
}

/** Whether a step takes limits from a part. */
export function usesParts(_model: Model, step: Step): boolean {
  return JSON.stringify(step.does).includes('"limits_from":');
}

const stepsByPoint = perLibrary((model) => {
  const index = new Map<string, Step[]>();
  for (const step of model.all('step')) for (const point of pointsUsedBy(model, step)) append(index, point, step);
  return index;
});

export function stepsUsing(model: Model, point: string): readonly Step[] {
  return stepsByPoint(model).get(point) ?? [];
}

const stepsByCode = perLibrary((model) => {
  const index = new Map<string | undefined, Step[]>();
  for (const step of model.all('step')) append(index, codePathOf(step.does), step);
  return index;
});

/** The steps that run a block file or a script. */
export function stepsRunning(model: Model, path: string): readonly Step[] {
  return stepsByCode(model).get(path) ?? [];
}

/** The record types that a point or a type is made of, at any depth. */
export function typesUsedBy(model: Model, user: Point | RecordType): RecordType[] {
  const found = new Set<RecordType>();
  const visit = (current: Point | RecordType): void => {
    const fields =
      'fields' in current ? Object.values(current.fields) : [current, ...Object.values(current.parameters ?? {})];
    for (const field of fields) {
      const type = model.get('type', field.type);
      if (!type || found.has(type)) continue;
      found.add(type);
      visit(type);
    }
  };
  visit(user);
  return [...found];
}
