import type { Skill } from '../skills.js';

export const onboarding: Skill = {
  name: 'onboarding',
  title: 'Bring in existing tests',
  description:
    'Bring existing tests from spreadsheets, feature files or documents into Benchchain, keeping where each came from.',
  opensWithRules: true,
  body: `1. \`read_sources\` lists where tests and requirements come from. Add the user's with \`propose_source\`; \`withdraw_source\` takes a wrong one back.
2. Read every test in the source. Keep its id, its wording and its limits.
3. Work out the data points, then the steps. Reuse sentences (\`similar_steps\`). Turn each expected result into a check on a point. Where one gives no limit, ask.
4. Write it all with \`import_plan\`, giving each case its origin in "from". Tests that differ only in values become one case with variants.
5. \`check_procedure\` and \`prove_checks\` for each procedure.
6. Record the onboarding: \`validate_agent_run\`, then \`save_agent_run\`. Account for every test of the source, with a reason for each that was left out.`,
};
