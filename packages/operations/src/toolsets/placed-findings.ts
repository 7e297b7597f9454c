import {
  type Entry,
  type Model,
  type ResolvedLine,
  type ResolvedProcedure,
  resolveProcedure,
  resolverFor,
} from '@benchchain/chain';
import { Checker, type PlacedReport, type Rule } from '@benchchain/checks';
import {
  CASE_PHASES,
  type Finding,
  type Path,
  PROCEDURE_PHASES,
  type Procedure,
  type TestCase,
} from '@benchchain/schema';

/** A finding with its place inside a definition. */
export interface PlacedFinding extends Finding {
  /** From the case where there is one, such as `['steps', 2]`; otherwise from the definition. */
  path: Path;
  case?: string;
  /** The list of lines, or `variants`, and the position in it from 0. */
  list?: string;
  index?: number;
}

/** The findings of a definition, or of one case of a procedure. A line that uses a faulty step gets that fault too. */
export function placedFindings(model: Model, entry: Entry, rules: readonly Rule[], only?: string): PlacedFinding[] {
  const checker = new Checker(model, { rules });
  const { cases = [] } = entry.definition as Procedure;
  const reports = (): PlacedReport[] => {
    if (entry.kind !== 'procedure') {
      checker.definition(entry);
      return checker.reports;
    }
    const wanted = (item: TestCase): boolean => only === undefined || item.name === only;
    const procedure = resolveProcedure(resolverFor(model), entry.definition as Procedure, wanted);
    checker.procedure(procedure);
    const all = [...checker.reports, ...stepFaults(model, entry, procedure)];
    return only === undefined
      ? all
      : all.filter(({ path }) => path[0] === 'cases' && cases[Number(path[1])]?.name === only);
  };
  return reports().map(({ path: whole, rule, severity, message, fix }) => {
    const testCase = entry.kind === 'procedure' && whole[0] === 'cases' ? cases[Number(whole[1])] : undefined;
    const path = testCase ? whole.slice(2) : whole;
    const place = typeof path[1] === 'number' && { list: String(path[0]), index: path[1] };
    return {
      rule,
      severity,
      file: entry.file,
      line: model.lineOf(entry, whole),
      message,
      fix,
      path,
      case: testCase?.name,
      ...place,
    };
  });
}

function stepFaults(model: Model, entry: Entry, procedure: ResolvedProcedure): PlacedReport[] {
  const faults = (lines: readonly ResolvedLine[], path: Path): PlacedReport[] =>
    lines.flatMap(({ step }, index) =>
      (step ? resolverFor(model).stepProblems(step) : []).map(({ rule, message, fix }): PlacedReport => {
        return {
          entry,
          path: [...path, index],
          rule,
          severity: 'error',
          message: `Its step is faulty: ${message}`,
          fix,
        };
      }),
    );
  return [
    ...PROCEDURE_PHASES.flatMap((phase) => faults(procedure[phase], [phase])),
    ...procedure.cases.flatMap(({ index, rows: [row] }) =>
      CASE_PHASES.flatMap((phase) => faults(row?.[phase] ?? [], ['cases', index, phase])),
    ),
  ];
}
