import type { Rule } from '@benchchain/checks';
import { suiteAndPlanRules } from '@benchchain/results/rules';
import { traceRules } from '@benchchain/trace/rules';
import type { Workspace } from '@benchchain/workspace';

/** The check rules that the packages above `checks` add. */
export function rulesFor({ files }: Workspace): Rule[] {
  return [...traceRules(files), ...suiteAndPlanRules];
}
