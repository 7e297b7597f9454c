import type { Skill } from '../skills.js';

export const coverage: Skill = {
  name: 'coverage',
  title: 'Work out coverage',
  description: 'Work out which requirements the Benchchain test cases cover, and which checks are missing.',
  opensWithRules: true,
  body: `1. \`read_sources\` names the requirements. \`list_agent_runs\` and \`read_agent_run\` show earlier work and what people decided.
2. Split each requirement into points that can be checked one by one, and show them to the user. \`confirm_decomposition\` records their agreement.
3. Read the cases with \`list_test_cases\` and \`read_test_cases\`. A point is covered only where a check would fail if it were broken. A similar title is no coverage.
4. For each gap, propose the smallest addition. Do not write it yet.
5. \`validate_agent_run\`, then \`save_agent_run\`. Report the gaps first. What a person approves comes back through \`open_requests\`.`,
};
