import type { Skill } from '../skills.js';

export const bindABench: Skill = {
  name: 'bind-a-bench',
  title: 'Bind a bench',
  description: 'Connect the data points of Benchchain tests to the devices of a bench, or set up a simulated bench.',
  body: `Binding changes no test case and no step. An unbound point is served by the operator, so a bench can be bound a row at a time.

1. \`list_benches\`, then \`describe_bench\`: who serves each point, and what nobody here can know.
2. \`read_binding\` gives the rows and the devices. \`propose_binding\` suggests rows for the points that have none.
3. Take each command, register address and word order from the device's manual or from the user. Never guess: a wrong word order gives a plausible number.
4. \`write_binding_row\` and \`remove_binding_row\` change one row. Mind the point's unit against the device's.
5. A real bench's devices, ceilings and safe state are a person's. So is commissioning, which a changed binding needs again: ask for \`benchchain commission BENCH\`.
6. \`check_procedure\`.

## A simulated bench

1. \`create_simulated_bench\` with a row for every point that the tests use: {} for one that is set, {"value": "3.3 V"} for one that is read.
2. Such a run takes a suite. See \`list_suites\`, or make one with \`create_suite\`, where {"procedure": "NAME"} among its cases takes in a whole procedure.
3. \`run_suite\` with the bench, then \`get_result\`, which names the report. It shows that the tests run, and nothing about a unit.`,
};
