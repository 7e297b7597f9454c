import type { Skill } from '../skills.js';

export const regression: Skill = {
  name: 'regression',
  title: 'Plan a regression',
  description: 'Work out which Benchchain test cases a change to the product, its requirements or the tests affects.',
  opensWithRules: true,
  body: `1. Get the change from the user, and name what it touches: requirements, parts, data points, steps or bindings. For changes in this workspace, a time or a run is enough; \`changed_since\` lists them.
2. \`select_regression\` gives the cases that the change reaches, each with its path. \`what_uses_many\` answers the same for single items.
3. Read those with \`read_test_cases\`, and think about what no link shows, such as a shared supply rail or a thermal effect. Add or leave out a case only with a reason. In doubt, run it.
4. Hand it in: \`validate_agent_run\`, then \`save_agent_run\`, of kind regression and with a name for the suite.
5. Tell the user which cases run again and why, and which need adapting first. A person runs the suite on a unit.`,
};
