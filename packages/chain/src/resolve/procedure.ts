import {
  type Line,
  lineDetail,
  lineKind,
  lineText,
  type Procedure,
  type TestCase,
  type VariantsRow,
} from '@benchchain/schema';
import { fillColumns } from '../sentences/columns.js';
import type { ResolvedLine, Resolver } from './resolver.js';

/** One run of a case: a row of its variants table, or the case itself where it has no table. */
export interface ResolvedRow {
  /** Counted from 1. */
  row: number | null;
  values: VariantsRow | undefined;
  before: readonly ResolvedLine[];
  steps: readonly ResolvedLine[];
  after: readonly ResolvedLine[];
}

export interface ResolvedCase {
  definition: TestCase;
  /** Its position in the procedure. */
  index: number;
  rows: readonly ResolvedRow[];
}

export interface ResolvedProcedure {
  definition: Procedure;
  before_procedure: readonly ResolvedLine[];
  before_each: readonly ResolvedLine[];
  after_procedure: readonly ResolvedLine[];
  cases: readonly ResolvedCase[];
}

const NO_LINES: readonly ResolvedLine[] = [];

/** Resolves a procedure, or only those of its cases that `select` takes. */
export function resolveProcedure(
  resolver: Resolver,
  definition: Procedure,
  select: (testCase: TestCase) => boolean = () => true,
): ResolvedProcedure {
  return {
    definition,
    before_procedure: resolveLines(resolver, definition.before_procedure),
    before_each: resolveLines(resolver, definition.before_each),
    after_procedure: resolveLines(resolver, definition.after_procedure),
    cases: (definition.cases ?? []).flatMap((item, index) =>
      select(item) ? [resolveCase(resolver, item, index)] : [],
    ),
  };
}

function resolveCase(resolver: Resolver, definition: TestCase, index: number): ResolvedCase {
  // Preparation and clean-up run outside the variants table, so they take no columns.
  const before = resolveLines(resolver, definition.before);
  const after = resolveLines(resolver, definition.after);
  const row = (values: VariantsRow | undefined, number: number | null): ResolvedRow => {
    return { row: number, values, before, steps: resolveLines(resolver, definition.steps, values), after };
  };
  const rows = definition.variants?.map((values, position) => row(values, position + 1)) ?? [row(undefined, null)];
  return { definition, index, rows };
}

function resolveLines(
  resolver: Resolver,
  lines: readonly Line[] | undefined,
  row?: VariantsRow,
): readonly ResolvedLine[] {
  const resolve = (line: Line): ResolvedLine =>
    withDetail(resolver.line(lineKind(line), fillColumns(lineText(line), row)), line, row);
  return lines?.map(resolve) ?? NO_LINES;
}

/** An operator sees a line's table or doc below the prompt. */
function withDetail(resolved: ResolvedLine, line: Line, row: VariantsRow | undefined): ResolvedLine {
  const { action } = resolved;
  const detail = action?.type === 'ask' && lineDetail(line);
  if (!detail) return resolved;
  const text = `${action.prompt.text}\n\n${fillColumns(detail, row)}`;
  return { ...resolved, action: { ...action, prompt: { ...action.prompt, text } } };
}

/** Every line that a run of the procedure can reach. */
export function forEachLine(procedure: ResolvedProcedure, visit: (line: ResolvedLine) => void): void {
  procedure.before_procedure.forEach(visit);
  procedure.before_each.forEach(visit);
  for (const { rows } of procedure.cases) {
    rows[0]?.before.forEach(visit);
    for (const row of rows) row.steps.forEach(visit);
    rows[0]?.after.forEach(visit);
  }
  procedure.after_procedure.forEach(visit);
}

/** How many case runs a procedure has, with each variants row counted as one. */
export function countRows(procedure: ResolvedProcedure): number {
  return procedure.cases.reduce((total, { rows }) => total + rows.length, 0);
}
