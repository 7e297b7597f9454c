import type { Skill } from '../skills.js';

export const onboarding: Skill = {
  name: 'onboarding',
  title: 'Bring in existing tests',
  description:
    'Bring existing tests from spreadsheets, feature files or documents into Benchchain, keeping where each came from.',
  opensWithRules: true,
  body: `1. \`read_sources\` lists where tests and requirements come from. Name a new place with \`propose_source\`; \`withdraw_source\` takes a wrong one back, on the user's word.
2. **Gherkin, CSV or XLSX:** call \`import_tests\` with preview, show the user how the columns were read and what would be skipped, then import. Each expected result that matches no step stays undefined and leaves a request.
3. **Anything else:** read every test yourself, keeping its id, wording and limits. Write them with \`import_plan\`, giving each case its origin in "from". Tests that differ only in values become one case with variants.
4. Work through \`open_requests\`. Define each missing check on a data point, and reuse sentences (\`similar_steps\`). Where the source gives no limit, ask.
5. \`check_procedure\` and \`prove_checks\` for each procedure.
6. Hand it in: \`validate_agent_run\`, then \`save_agent_run\`, of kind onboarding and with the source. Account for every test of the source, with a reason for each that was skipped. Only that closes a scheduled onboarding.`,
};
