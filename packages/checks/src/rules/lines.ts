import { columnsIn, type ResolvedCase, type ResolvedLine } from '@benchchain/chain';
import { didYouMean, type Line, lineText, type Path, PROCEDURE_PHASES, quote } from '@benchchain/schema';
import { defineRule, type Report } from '../rule.js';

/** Every line means exactly one thing, in preparation and clean-up too. */
export const linesResolve = defineRule({
  code: 'undefined-step',
  severity: 'error',
  procedure: (procedure) => PROCEDURE_PHASES.flatMap((phase) => preparationReports(procedure[phase], [phase])),
  case: (testCase) => [
    ...preparationReports(testCase.rows[0]?.before ?? [], ['before']),
    ...testCase.definition.steps.flatMap((line, index) => stepReports(testCase, line, index)),
    ...preparationReports(testCase.rows[0]?.after ?? [], ['after']),
  ],
});

export function preparationReports(lines: readonly ResolvedLine[], path: Path): Report[] {
  return lines.flatMap((line, index): Report[] => {
    const [column] = columnsIn(line.text).filter(looksLikeColumn);
    if (column === undefined) return line.problems.map((problem) => ({ ...problem, path: [...path, index] }));
    const message = `${quote(line.text)} uses <${column}>, but preparation and clean-up run outside the variants table.`;
    return [{ rule: 'missing-column', path: [...path, index], message, fix: 'Write the value in.' }];
  });
}

function looksLikeColumn(name: string): boolean {
  return /^[\p{L}_]/u.test(name);
}

const NO_REPORTS: Report[] = [];

function stepReports({ definition, rows }: ResolvedCase, line: Line, index: number): Report[] {
  const text = lineText(line);
  if (text.includes('<')) {
    const missing = columnsIn(text)
      .filter(looksLikeColumn)
      .flatMap((column) => missingColumn(definition.variants, column, index));
    if (missing.length > 0) return missing;
  }
  if (rows.every((row) => row.steps[index]?.problems.length === 0)) return NO_REPORTS;
  const problemsByRow = rows.map((row) => row.steps[index]?.problems ?? []);
  const [first = []] = problemsByRow;
  // A fault that every row shares is the line's; any other lies in a cell.
  if (problemsByRow.every((problems) => problems.length > 0 && problems[0]?.rule === first[0]?.rule)) {
    return first.map((problem) => ({ ...problem, path: ['steps', index] }));
  }
  return problemsByRow.flatMap((problems, row) =>
    problems.map((problem) => ({ ...problem, path: ['variants', row], message: `Row ${row + 1}: ${problem.message}` })),
  );
}

function missingColumn(variants: Record<string, string>[] | undefined, column: string, index: number): Report[] {
  const rule = 'missing-column';
  if (variants?.length === 0) return [];
  const lacking = variants?.flatMap((row, position) => (Object.hasOwn(row, column) ? [] : [position])) ?? [];
  if (variants && lacking.length < variants.length) {
    return lacking.map((row) => {
      return {
        rule,
        path: ['variants', row],
        message: `Row ${row + 1} has no ${quote(column)}.`,
        fix: 'Give it a value there.',
      };
    });
  }
  const message = `<${column}> is no column of the variants table${variants ? '' : ': the case has none'}.`;
  const fix = didYouMean(column, Object.keys(variants?.[0] ?? {}), 'Add the column, or write the value in.');
  return [{ rule, path: ['steps', index], message, fix }];
}
