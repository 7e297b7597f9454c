import type { Skill } from '../skills.js';

export const explainAFailure: Skill = {
  name: 'explain-a-failure',
  title: 'Explain a failure',
  description:
    'Find out why a Benchchain run failed, whether the unit, the bench or the test is at fault, and whether a test is flaky.',
  body: `1. \`explain_run\` gives the verdict of the latest run, or of one from \`list_runs\`. Note its mode: a dry or simulated run says nothing about a unit.
2. Tell the outcomes apart. failed: a value was outside its limits. error: the bench or the test broke, so the unit was not judged. aborted or interrupted: it did not finish. done: nothing was judged.
3. \`explain_failure\` gives expected against actual, the steps before, when the case last passed, whether it is flaky, and what changed since. For many failures, \`investigate_failures\` groups them by likely cause.
4. Test your idea. \`history\` and \`changed_since\` show edits; \`get_metrics\`, grouped by station, instrument or operator, shows drift; \`replay_limits\` shows which units another limit would judge differently.
5. Answer with the verdict first, then the failing step with its numbers, the likely cause and how sure you are, and the next action. Keep evidence and guess apart.

Do not loosen a limit to make a failure go away. Propose it, with its source and what \`replay_limits\` says.`,
};
