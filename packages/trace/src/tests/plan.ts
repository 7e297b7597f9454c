import { type Draft, resolveProcedure, resolverFor } from '@benchchain/chain';
import { Checker } from '@benchchain/checks';
import type { Context, Planning } from '@benchchain/operations';
import { type Finding, groupBy } from '@benchchain/schema';
import type { Skipped } from '../files/file.js';
import { type Origin, saveSource, sourceNamed } from '../sources/source-for.js';
import { Converter } from './convert.js';
import { type ImportedCase, mergeProcedure } from './merge.js';
import { importedCases, sourceHolding } from './pairing.js';
import { type PlacementOptions, placeProcedures, toWrite } from './placement.js';
import type { ReadProcedure } from './read.js';
import { queueRequests } from './requests.js';
import type { StepPlan } from './step-plan.js';

/** A finding in what was imported. It is placed by its case, since a preview has no lines yet. */
export type ImportFinding = Omit<Finding, 'line'> & { case?: string };

export interface TestsPlan {
  source: string;
  cases: ImportedCase[];
  missing: string[];
  skipped: Skipped[];
  steps: StepPlan;
  requests: number;
  findings: ImportFinding[];
}

/** Writes what a file holds into a draft: its source, its cases, the steps that they lack, and requests for those. */
export function planTests(
  draft: Draft,
  given: readonly ReadProcedure[],
  origin: Origin & PlacementOptions,
  context: Context & Planning,
): TestsPlan {
  const { model } = draft;
  const procedures = gathered(given, origin.procedure).filter(({ cases }) => cases.length > 0);
  let source = sourceNamed(model, 'tests', origin);
  if (origin.source === undefined && !model.get('source', source.name)) {
    source = model.get('source', sourceHolding(procedures, importedCases(model)) ?? '') ?? source;
  }
  const placements = placeProcedures(draft, procedures, source.name, origin);
  const converter = new Converter(model, placements.map(toWrite), context.actor.kind !== 'assistant');
  if (procedures.length > 0) saveSource(draft, source, origin.fileName, context.actor);
  for (const step of converter.steps.created) draft.create('step', step, { folder: 'imported' });
  const cases = placements.flatMap((placement) => mergeProcedure(draft, placement, source.name, converter));
  return {
    source: source.name,
    cases,
    missing: placements.flatMap(({ missing }) => missing),
    skipped: placements.flatMap(({ skipped }) => skipped),
    steps: converter.steps,
    requests: queueRequests(converter.steps, source.name, context),
    findings: findingsIn(draft, cases, context),
  };
}

/** In a procedure that the user names there may be other cases, so a background goes into each imported one. */
function gathered(procedures: readonly ReadProcedure[], name: string | undefined): readonly ReadProcedure[] {
  if (name === undefined) return procedures;
  const cases = procedures.flatMap(({ before_each, tags, cases: own }) =>
    own.map((item) => ({ ...item, tags: [...tags, ...item.tags], before: [...before_each, ...item.before] })),
  );
  return [{ name, tags: [], before_each: [], cases }];
}

function findingsIn({ model }: Draft, cases: readonly ImportedCase[], { rules }: Context): ImportFinding[] {
  const checker = new Checker(model, { rules });
  for (const [procedure, items] of groupBy(cases, (item) => item.procedure)) {
    const names = new Set(items.map(({ name }) => name));
    checker.procedure(
      resolveProcedure(resolverFor(model), model.require('procedure', procedure).definition, ({ name }) =>
        names.has(name),
      ),
    );
  }
  const findings = checker.reports.map(({ entry, path: [key, index], rule, severity, message, fix }): ImportFinding => {
    const name =
      key === 'cases' && 'cases' in entry.definition ? entry.definition.cases?.[index as number]?.name : undefined;
    return { rule, severity, file: entry.file, case: name, message, fix };
  });
  return findings.sort((a, b) => a.severity.localeCompare(b.severity));
}
