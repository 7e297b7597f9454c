import type { Skill } from '../skills.js';

export const datasheetToTests: Skill = {
  name: 'datasheet-to-tests',
  title: 'From a datasheet to tests',
  description:
    'Turn the electrical characteristics in a datasheet into a Benchchain part and test cases that take their limits from it.',
  body: `1. Read the datasheet yourself. Use the tables of characteristics. Absolute maximum ratings are never test conditions or limits.
2. See \`list_parts\` and \`read_part\`. Record each characteristic with \`save_part\`, under a name without spaces, such as vout: min, typical, max, unit, the conditions under which it holds, and its page. Copy numbers as printed, and leave out what the table leaves out. A typical value never becomes a limit.
3. Show the user the table and ask which characteristics to test, and whether to keep a guard band for the measurement's uncertainty.
4. Write one case for each characteristic, as the skill build-a-procedure says. Set the datasheet's conditions first, with a variants row for each corner. Let the check take its limits from the part, so that another part number needs no new test: its action has "limits_from": {"characteristic": "NAME", "guard_band": "10 mV"} in place of min and max. The guard band is optional; in percent it is of the span between the limits.
5. \`check_procedure\`, \`prove_checks\`, then \`start_dry_run\` with the part. For a run and a report without questions, use a simulated bench, as the skill bind-a-bench says.
6. Report what is tested, with pages, and what is not and why: typical only, guaranteed by design, or beyond the bench.`,
};
