import type { Suite } from '@benchchain/schema';
import type { Draft } from '../../edit/draft.js';

/** Replaces a suite. Plans follow a new name. */
export function replaceSuite(draft: Draft, name: string, suite: Suite): void {
  draft.update('suite', name, suite);
  for (const plan of draft.model.all('plan').filter(({ suites }) => suites?.includes(name)))
    draft.update('plan', plan.name, {
      ...plan,
      suites: plan.suites?.map((item) => (item === name ? suite.name : item)),
    });
}
