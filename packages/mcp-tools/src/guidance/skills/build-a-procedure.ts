import type { Skill } from '../skills.js';

export const buildAProcedure: Skill = {
  name: 'build-a-procedure',
  title: 'Build a procedure',
  description: 'Write a new Benchchain test procedure, from what is to be tested to checked and rehearsed test cases.',
  body: `Show the user each part before you write it.

1. Ask what is to be shown about the unit, under which conditions, and where the limits come from.
2. **Data points.** See \`list_data_points\`. Add one for each thing that is set or observed, with its unit: \`create_data_point\` with {"name": "out.voltage", "access": "read", "type": "number", "unit": "V"}. A message with fields needs \`create_record_type\` first.
3. **Steps.** Ask \`similar_steps\` and reuse what fits. Keep values out of a new sentence: \`create_step\` with {"kind": "check", "sentence": "The output is between {low} V and {high} V", "does": {"type": "read", "point": "out.voltage", "min": "{low}", "max": "{high}"}}.
4. **Test cases.** \`create_procedure\`, then \`create_test_case\` with lines such as {"check": "The output is between 3.2 V and 3.4 V"}. For the same steps under several conditions, write <column> in the lines and give variants rows. \`import_plan\` writes points, steps and cases in one call.
5. **Power-up and clean-up** go in \`set_preparation\`, not in a case. Clean-up runs even after a failure, so switch the unit off there.
6. \`check_procedure\` until it reports no error, then \`prove_checks\`: it shows that each check can pass and can fail, and names those that cannot.
7. Rehearse with \`start_dry_run\`. Give each question to \`answer_question\`, or a whole table to \`answer_questions\` as {"answers": [{"point": "out.voltage", "value": 3.3}]}; a set or an instruction takes "confirm". \`hand_to_operator\` passes one question to a person. Read the result with \`explain_run\`.
8. Tell the user what you wrote, that it awaits their review, and that nothing has been shown about a unit yet.`,
};
