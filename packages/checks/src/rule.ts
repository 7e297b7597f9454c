import type { Model, ResolvedCase, ResolvedProcedure, Resolver } from '@benchchain/chain';
import type { Definitions, Kind, Path, Severity } from '@benchchain/schema';

export interface Report {
  /** Leads from the thing that was examined to the fault; the finding gets that place's file and line. */
  path?: Path;
  message: string;
  /** What to write instead. */
  fix: string;
  /** Where one rule finds several kinds of fault. */
  rule?: string;
  severity?: Severity;
}

export interface RuleContext {
  model: Model;
  resolver: Resolver;
}

export type DefinitionHooks = {
  [K in Exclude<Kind, 'procedure'>]?: (definition: Definitions[K], context: RuleContext) => Iterable<Report>;
};

/** Examines whatever it has a hook for: a `step`, a `point`, a `bench`, a `case` and so on. */
export interface Rule extends DefinitionHooks {
  code: string;
  severity: Severity;
  procedure?(procedure: ResolvedProcedure, context: RuleContext): Iterable<Report>;
  case?(testCase: ResolvedCase, context: RuleContext & { procedure: ResolvedProcedure }): Iterable<Report>;
}

export function defineRule(rule: Rule): Rule {
  return rule;
}
