import type { Skill } from '../skills.js';

export const regression: Skill = {
  name: 'regression',
  title: 'Plan a regression',
  description: 'Work out which Benchchain test cases a change to the product, its requirements or the tests affects.',
  opensWithRules: true,
  body: `1. Get the change from the user. For changes in this workspace, use \`changed_since\`.
2. Name the data points and steps that it touches. \`what_uses_many\` gives the cases that reach them.
3. Read those with \`read_test_cases\`. For each, decide whether it runs again as it is, needs adapting, or is unaffected, and say why. In doubt, run it.
4. \`validate_agent_run\`, then \`save_agent_run\`. Adaptations are proposals: once a person approves one, it appears in \`open_requests\`, and \`adapt_step\` carries it out.
5. Offer the selection as a suite (\`create_suite\`). A person runs it on a unit.`,
};
