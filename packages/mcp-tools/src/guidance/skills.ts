import { CORE_RULES } from './instructions.js';
import { bindABench } from './skills/bind-a-bench.js';
import { blocks } from './skills/blocks.js';
import { buildAProcedure } from './skills/build-a-procedure.js';
import { coverage } from './skills/coverage.js';
import { datasheetToTests } from './skills/datasheet-to-tests.js';
import { explainAFailure } from './skills/explain-a-failure.js';
import { houseRules } from './skills/house-rules.js';
import { onboarding } from './skills/onboarding.js';
import { regression } from './skills/regression.js';

/** How to do one job here. Tools are named in backticks, and a test checks that each exists. */
export interface Skill {
  /** Lower case with hyphens. */
  name: string;
  title: string;
  /** When to use it. A client decides by this whether to load the skill. */
  description: string;
  /** Whether the core rules stand above the body. */
  opensWithRules?: boolean;
  body: string;
}

export const SKILLS: readonly Skill[] = [
  houseRules,
  buildAProcedure,
  datasheetToTests,
  blocks,
  bindABench,
  explainAFailure,
  onboarding,
  coverage,
  regression,
];

export function skillText({ title, opensWithRules, body }: Skill): string {
  return [`# ${title}`, ...(opensWithRules ? [CORE_RULES] : []), body].join('\n\n');
}
