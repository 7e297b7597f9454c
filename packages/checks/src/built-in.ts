import type { Rule } from './rule.js';
import { benchResolves } from './rules/bench.js';
import { duplicateCases, judgesNothing } from './rules/cases.js';
import { definitionsResolve, noCriterion, unusedParameter } from './rules/definitions.js';
import { linesResolve } from './rules/lines.js';
import { emptyVariants, unusedColumn } from './rules/variants.js';
import { assistantStep } from './step-policy.js';

/** These always apply: a team's rules add to them and cannot switch one off. */
export const BUILT_IN_RULES: readonly Rule[] = [
  definitionsResolve,
  noCriterion,
  unusedParameter,
  assistantStep,
  linesResolve,
  emptyVariants,
  unusedColumn,
  judgesNothing,
  duplicateCases,
  benchResolves,
];
