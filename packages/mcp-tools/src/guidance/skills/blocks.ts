import type { Skill } from '../skills.js';

export const blocks: Skill = {
  name: 'blocks',
  title: 'Write a step as blocks',
  description:
    'Write the body of a Benchchain step that needs more than one set or read: settling, averaging, ramps, timing, computed values.',
  body: `Use blocks only where a plain set, read, request or collect step will not do.

1. \`list_blocks\` documents every block with an example, and returns the source of a block file.
2. Write local/blocks/NAME.blocks, or pass the source to \`build_blocks\`. It names each line that did not build.
3. A check judges a data point or a value computed from points, never a yes or no. Give numbers their units. Every loop has a bound.
4. Point the step at its block with \`create_step\` or \`change_step_action\`.
5. \`check_procedure\` shows the block's warnings. \`prove_checks\` names checks that it cannot steer: try those in a dry run.
6. A person approves the step with \`benchchain approve\` before a real run. Any edit voids the approval.

If no block does what the step needs, say which block is missing. Do not write a script.`,
};
