import type { Skill } from '../skills.js';

export const blocks: Skill = {
  name: 'blocks',
  title: 'Write a step as blocks',
  description:
    'Write the body of a Benchchain step that needs more than one set or read: settling, averaging, ramps, timing, computed values.',
  body: `Use blocks only where a plain set, read, request or collect step will not do.

1. \`list_blocks\` documents the whole language. With a file, it returns that file's source.
2. Pass the source to \`build_blocks\`, or write local/blocks/NAME.blocks and then call it. It names each line that did not build. For example, as the file droop:

~~~
input load: A
input most: %

set load_current to 0
read output_voltage as idle
set load_current to load
wait until output_voltage is stable within 5 mV for 50 ms timeout 2 s
read output_voltage as loaded
let droop = (idle - loaded) / idle in %
check droop <= most
~~~

3. A check judges a data point or a value computed from points, never a yes or no. Give numbers their units. Every loop has a bound.
4. Point a step at it with \`change_step_action\`, or \`create_step\` with {"kind": "check", "sentence": "The output droops by at most {most} at {load}", "does": {"type": "blocks", "file": "droop", "with": {"load": "{load}", "most": "{most}"}}}.
5. \`check_procedure\` shows the block's warnings. \`prove_checks\` names checks that it cannot steer: try those in a dry run.
6. A person approves the step with \`benchchain approve\` before a real run. Any edit voids the approval.

If no block does what the step needs, say which block is missing. Never write a script or local/blocks/approvals.json.`,
};
