/** What a client is told when it connects. Some cut this at 2,048 characters. */
export const INSTRUCTIONS = `Benchchain is a hardware test workbench. A test case uses steps by their sentences; a step uses data points by name; a bench binds points to devices.
Call about first, and skill for how to do a job here. The usual order: data points, steps (reuse sentences), test cases, check_procedure, prove_checks, start_dry_run, explain_run.
Every check judges a data point against criteria; never ask the operator for a verdict. No bench is needed: in a dry run you serve the points.
A dry run proves that the test runs, and nothing about a unit. Only a person starts a real run, and whatever you change awaits their review.`;

/** The four rules that head AGENTS.md and the skills that write tests. */
export const CORE_RULES = `- **The chain.** A test case names steps by their sentences, a step names data points, and a bench binds points to devices. Each layer knows only the next, by name. To automate a test, change what its steps do (\`change_step_action\`) and leave the sentences and the case alone. A sentence belongs to every case that uses it.
- **No bench is needed.** Derive points and steps from what the test needs, not from what an instrument offers. The operator serves a point until a bench binds it, and in a dry run you do. The bench comes last, and binding it changes no test case.
- **Every step goes through data points.** A check reads a point, and Benchchain judges the value. Never ask the operator whether a result is right: a yes or no records nothing.
- **Runs.** You may start dry runs and runs on a simulated bench. They show that a test works, and nothing about a unit. A person starts a real run, at the bench.`;
