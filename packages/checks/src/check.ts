import {
  codePathOf,
  codePaths,
  dependenciesOf,
  type Entry,
  type Model,
  type ResolvedProcedure,
  resolveProcedure,
  resolverFor,
} from '@benchchain/chain';
import {
  ALL_KINDS,
  type Definition,
  type Finding,
  KINDS,
  type Kind,
  nameOf,
  type Path,
  quote,
} from '@benchchain/schema';
import { codeFindings } from './blocks/findings.js';
import { BUILT_IN_RULES } from './built-in.js';
import type { Report, Rule, RuleContext } from './rule.js';

export interface CheckOptions {
  /** A team's own rules. */
  rules?: readonly Rule[];
  /** The part that limits come from. Without it, every part is tried. */
  part?: string;
}

/** A report and the definition it is about. */
export interface PlacedReport extends Required<Report> {
  entry: Entry;
}

/** Applies the rules to one definition after another, and gathers what they report. */
export class Checker {
  readonly reports: PlacedReport[] = [];
  /** The block files and scripts to report on. */
  readonly code = new Set<string>();
  readonly #rules: readonly Rule[];
  readonly #context: RuleContext;

  constructor(
    private readonly model: Model,
    { rules = [], part }: CheckOptions = {},
  ) {
    this.#rules = [...BUILT_IN_RULES, ...rules];
    this.#context = { model, resolver: resolverFor(model, part) };
  }

  definition(entry: Entry): void {
    if (entry.kind === 'procedure') {
      this.procedure(resolveProcedure(this.#context.resolver, (entry as Entry<'procedure'>).definition));
      return;
    }
    this.#unique(entry);
    const path = entry.kind === 'step' && codePathOf((entry as Entry<'step'>).definition.does);
    if (path) this.code.add(path);
    for (const rule of this.#rules) {
      const hook = rule[entry.kind] as ((definition: Definition, context: RuleContext) => Iterable<Report>) | undefined;
      if (hook) this.#gather(rule, entry, [], hook(entry.definition, this.#context));
    }
  }

  procedure(procedure: ResolvedProcedure): void {
    const entry = this.#entryOf('procedure', procedure.definition);
    const context = { ...this.#context, procedure };
    this.#unique(entry);
    for (const rule of this.#rules) {
      if (rule.procedure) this.#gather(rule, entry, [], rule.procedure(procedure, context));
      if (!rule.case) continue;
      for (const testCase of procedure.cases)
        this.#gather(rule, entry, ['cases', testCase.index], rule.case(testCase, context));
    }
  }

  /** The steps, points and types that the procedures use. */
  dependencies(procedures: readonly ResolvedProcedure[]): void {
    const { steps, points, types } = dependenciesOf(this.model, procedures);
    for (const type of types) this.definition(this.#entryOf('type', type));
    for (const point of points) this.definition(this.#entryOf('point', point));
    for (const step of steps) this.definition(this.#entryOf('step', step));
  }

  /** Files that do not load come first, since they may cause the rest; then errors, then warnings. */
  findings(loadFindings: readonly Finding[]): Finding[] {
    const found = this.reports.map(({ entry, path, rule, severity, message, fix }): Finding => {
      return { rule, severity, file: entry.file, line: this.model.lineOf(entry, path), message, fix };
    });
    found.sort((a, b) => (a.file === b.file ? a.line - b.line : a.file < b.file ? -1 : 1));
    const all = [...loadFindings, ...[...this.code].flatMap((path) => codeFindings(this.model, path)), ...found];
    return [
      ...all.filter(({ severity }) => severity === 'error'),
      ...all.filter(({ severity }) => severity !== 'error'),
    ];
  }

  #entryOf(kind: Kind, definition: Definition): Entry {
    return this.model.namesakes(kind, nameOf(definition)).find((entry) => entry.definition === definition) as Entry;
  }

  #unique(entry: Entry): void {
    const name = nameOf(entry.definition);
    const other = this.model.namesakes(entry.kind, name).find((namesake) => namesake !== entry);
    if (!other) return;
    const place = `${other.file}:${this.model.lineOf(other)}`;
    this.reports.push({
      entry,
      path: [],
      rule: 'duplicate-name',
      severity: 'error',
      message: `The ${KINDS[entry.kind].noun} ${quote(name)} collides with ${quote(nameOf(other.definition))} at ${place}.`,
      fix: 'Remove or rename one of them.',
    });
  }

  #gather(rule: Rule, entry: Entry, prefix: Path, reports: Iterable<Report>): void {
    for (const { path = [], message, fix, rule: code = rule.code, severity = rule.severity } of reports) {
      this.reports.push({ entry, path: [...prefix, ...path], rule: code, severity, message, fix });
    }
  }
}

/** Everything that is wrong anywhere in a workspace. */
export function checkWorkspace(model: Model, options?: CheckOptions): Finding[] {
  const checker = new Checker(model, options);
  for (const kind of ALL_KINDS) for (const entry of model.entries(kind)) checker.definition(entry);
  for (const path of codePaths(model)) checker.code.add(path);
  return checker.findings(model.loadFindings());
}

/** A file of these that does not load may hide a second meaning of any line, so it stops every run. */
const NEEDED_BY_EVERY_RUN: readonly string[] = ['settings', 'type', 'point', 'step', 'part'];

/** What would keep these procedures from running, on `bench` if one is given. */
export function checkProcedures(
  model: Model,
  procedures: readonly ResolvedProcedure[],
  options: CheckOptions & { bench?: Entry<'bench'> } = {},
): Finding[] {
  const checker = new Checker(model, options);
  for (const procedure of procedures) checker.procedure(procedure);
  checker.dependencies(procedures);
  if (options.bench) checker.definition(options.bench);
  const checked = new Set<Definition>(procedures.map(({ definition }) => definition));
  const loadFindings = model.brokenDocuments().flatMap(({ role, entries, findings }) => {
    return NEEDED_BY_EVERY_RUN.includes(role) || entries.some(({ definition }) => checked.has(definition))
      ? findings
      : findings.map((finding): Finding => ({ ...finding, severity: 'warning' }));
  });
  return checker.findings(loadFindings);
}

export function checkProcedure(model: Model, name: string, options: CheckOptions = {}): Finding[] {
  const unloaded = model.brokenDocuments().filter(({ role, entries }) => role === 'procedure' && entries.length === 0);
  // The procedure may be the very file that does not load, and then that is the finding.
  if (!model.entry('procedure', name) && unloaded.length > 0) return unloaded.flatMap(({ findings }) => findings);
  const { definition } = model.require('procedure', name);
  return checkProcedures(model, [resolveProcedure(resolverFor(model, options.part), definition)], options);
}
