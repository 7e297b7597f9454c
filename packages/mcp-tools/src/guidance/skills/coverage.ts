import type { Skill } from '../skills.js';

export const coverage: Skill = {
  name: 'coverage',
  title: 'Work out coverage',
  description: 'Work out which requirements the Benchchain test cases cover, and which checks are missing.',
  opensWithRules: true,
  body: `1. \`read_sources\` gives the requirements; \`import_requirements\` reads them from ReqIF, a spreadsheet or Markdown. \`coverage_matrix\` shows where things stand, and \`list_proposals\` what people have decided. Do not propose again what was rejected.
2. Split each requirement into checkpoints that can be checked one by one, and ask the user whether they are the whole of it. Only on their word, call \`confirm_decomposition\`.
3. Read the cases with \`list_test_cases\` and \`read_test_cases\`. A checkpoint is covered only by a check that would fail if it were broken. A similar title is no coverage.
4. For each gap, propose the smallest addition: a line in an existing case, a new case, or a data point. Do not write it yet.
5. Hand it in: \`validate_agent_run\`, then \`save_agent_run\`, of kind coverage. Report the gaps first.
6. What a person approves comes back in \`open_requests\`. \`adapt_step\` carries out an adaptation exactly as approved.`,
};
