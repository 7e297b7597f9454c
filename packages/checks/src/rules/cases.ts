import { keyOf } from '@benchchain/chain';
import { quote } from '@benchchain/schema';
import { defineRule } from '../rule.js';

/** A warning: such a case can run, and ends as `done`, never as `passed`. */
export const judgesNothing = defineRule({
  code: 'judges-nothing',
  severity: 'warning',
  *procedure({ definition }) {
    if (definition.cases?.length) return;
    yield { message: `${quote(definition.name)} has no test cases.`, fix: 'Add one.' };
  },
  *case({ definition: { name, before, steps, after } }) {
    if ([steps, before, after].some((lines) => lines?.some((line) => line.check !== undefined))) return;
    yield { message: `${quote(name)} has no check, so it judges nothing and cannot pass.`, fix: 'Add a check step.' };
  },
});

export const duplicateCases = defineRule({
  code: 'duplicate-name',
  severity: 'error',
  *procedure({ definition }) {
    const seen = new Map<string, string>();
    for (const [index, { name }] of (definition.cases ?? []).entries()) {
      const earlier = seen.get(keyOf('case', name));
      seen.set(keyOf('case', name), name);
      if (earlier === undefined) continue;
      yield {
        path: ['cases', index],
        message: `${quote(definition.name)} already has a test case ${quote(earlier)}.`,
        fix: 'Give each its own name; letter case alone does not tell them apart.',
      };
    }
  },
});
