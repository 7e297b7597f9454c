import { type Claim, claimer } from '../../files/roles.js';
import type { TestRole } from './options.js';

/** `type` tells Xray's precondition rows from its tests, and `comparison` is a sequencer's code such as GELE. */
export type Role = TestRole | 'type' | 'comparison';

export type ClaimOf = (name: string) => Claim<Role> | undefined;

/** Column names as TestRail, Xray, Zephyr, Qase and engineers write them, surest first. */
const USUAL_NAMES: Partial<Record<Role, string>> = {
  id: 'case id, test case id, test id, tc id, test case identifier, test case key, test key, issue key, key, v2.id, id, issue id, test no, test #, test number, test case no, test case #, tc, tc #, tc no, test ref ? identifier, ref',
  name: 'test case name, test case title, test name, test title, test summary, test label, test text, title, summary, name, test case, test scenario, scenario, test, testfall, titel ? case, case name, sub feature, test item, item, check, band, rail, channel, step name',
  section:
    'section hierarchy, section, folder, folder path, test repo, test repository path, test repository folder, suite, test suite, area path ? module, feature, category, group',
  description:
    'description, test description, test case description, objective, test objective, purpose, feature description, mission, goals, unstructured definition, generic test definition, beschreibung ? details',
  tags: 'tags, tag, labels, label, test case labels, keywords',
  covers:
    'covers, requirement, requirements, requirement id, requirement ids, req, req id, reqs, req ref, requirement ref, references, refs, coverage (issues), verifies, traces to ? reference, linked issues, links',
  precondition:
    'precondition, preconditions, prerequisite, prerequisites, setup, test setup, initial conditions, conditions, condition, test conditions, test condition, vorbedingung',
  postcondition: 'postcondition, postconditions, teardown, cleanup',
  number: 'step no, step #, step number, step id, step nr, order id, #, no, nr, seq, sr no, s no, sl no',
  action:
    'steps (step), test script (step-by-step) - step, steps_actions, action, actions, step action, test step, test steps, step, steps, step description, test step description, manual test steps, steps (separated), procedure, test procedure, instruction, instructions, steps to execute, steps to reproduce, stimulus, verification goal, test script (plain text), testschritt, schritt, aktion ? method, test method',
  data: 'steps (additional info), test script (step-by-step) - test data, steps_data, test data, step data, data, input data ? input, inputs',
  expected:
    'steps (expected result), test script (step-by-step) - expected result, steps_result, expected result, expected results, step expected result, step expected, expected, expected outcome, expected output, expected behavior, expected behaviour, expected response, expected value, acceptance criteria, pass criteria, pass/fail criteria, criteria, limit, limits, erwartetes ergebnis ? step result, test result, result, results, spec, specification',
  gherkin: 'gherkin, gherkin definition, test script (bdd), cucumber scenario, bdd scenario, bdd',
  parameter:
    'parameter, measurement, characteristic, quantity, parameter name, measurement name ? signal, test point, net, pin',
  unit: 'unit, units, uom, unit of measure, einheit',
  type: 'issue type',
  comparison: 'comparison, comparison type, comp, comp op',
};

/** Also knows steps that stand side by side, as in "Step 1", "Expected 1", "Step 2". */
export function testClaimer(mapping: Record<string, TestRole> | undefined): ClaimOf {
  const claimOf = claimer<Role>(USUAL_NAMES, mapping);
  return (name) => {
    const numbered = /\d/.test(name) ? claimOf(name.replace(/\d+/, '')) : undefined;
    return claimOf(name) ?? (numbered && ['action', 'data', 'expected'].includes(numbered.role) ? numbered : undefined);
  };
}

/** TestRail writes separated steps a second time, run together, in these columns. */
export const COMBINED_STEPS = /^steps(separated)?$/;
export const SEPARATED_STEPS = 'stepsstep';

/** With one of these, rows that check nothing are a sequence of settings. */
export const DURATION = /^(duration|dwell|soak|wait|delay|hold)/;
