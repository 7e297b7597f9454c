// One call that succeeds for every tool, in an order in which each finds what it needs: the least role, the tool, and
// its arguments or a function that makes them from the latest answer of each tool and the person at the window.

const procedure = 'End of line';
const firmware = { procedure, name: 'Firmware is the released one' };
const powerGood = { check: 'power good is signalled' };

const DEFINITIONS = [
  ['viewer', 'about'],
  ['viewer', 'skill'],
  ['author', 'create_record_type', { name: 'state', fields: { mode: { type: 'integer', values: { off: 0 } } } }],
  ['author', 'update_record_type', { name: 'state', description: 'What the unit is doing' }],
  ['author', 'rename_record_type_value', { name: 'state', field: 'mode', value: 'off', new_value: 'idle' }],
  ['author', 'rename_record_type_field', { name: 'state', field: 'mode', new_field: 'phase' }],
  ['author', 'rename_record_type', { name: 'state', new_name: 'status' }],
  ['viewer', 'list_record_types'],
  ['author', 'delete_record_type', { name: 'status' }],
  ['author', 'create_data_point', { name: 'relay', access: 'set', type: 'integer', values: { on: 1 } }],
  ['author', 'update_data_point', { name: 'relay', description: 'Connects the load' }],
  ['author', 'rename_data_point_value', { name: 'relay', value: 'on', new_value: 'closed' }],
  ['author', 'rename_data_point', { name: 'relay', new_name: 'load_relay' }],
  ['viewer', 'list_data_points'],
  ['author', 'delete_data_point', { name: 'load_relay' }],
  ['author', 'create_step', { kind: 'setup', sentence: 'it rests', does: { type: 'wait', for: '1 s' } }],
  ['author', 'change_step_action', { sentence: 'it rests', does: { type: 'wait', for: '2 s' } }],
  ['author', 'change_step_kind', { sentence: 'it rests', kind: 'action' }],
  ['author', 'describe_step', { sentence: 'it rests', description: 'Lets it cool' }],
  ['author', 'move_step', { sentence: 'it rests', folder: 'thermal' }],
  ['author', 'rename_step', { sentence: 'it rests', new_sentence: 'it cools' }],
  ['viewer', 'list_steps'],
  ['viewer', 'read_step', { sentence: 'it cools' }],
  ['viewer', 'similar_steps', { sentence: 'it cools down' }],
  ['author', 'delete_step', { sentence: 'it cools' }],
  ['author', 'save_part', { name: 'BK33', characteristics: { output: { min: 3.2, max: 3.4, unit: 'V' } } }],
  ['viewer', 'list_parts'],
  ['viewer', 'read_part', { name: 'BK33' }],
  ['author', 'build_blocks', { file: 'pause', source: 'wait 1 s\n' }],
  ['viewer', 'list_blocks'],
];

const PROCEDURES = [
  ['author', 'create_folder', { path: 'procedures/lab' }],
  ['author', 'rename_folder', { path: 'procedures/lab', new_path: 'procedures/old' }],
  ['viewer', 'list_folders'],
  ['author', 'delete_folder', { path: 'procedures/old' }],
  ['author', 'create_procedure', { name: 'Draft' }],
  ['author', 'create_test_case', { procedure: 'Draft', name: 'Starts', steps: [powerGood] }],
  ['author', 'update_test_case', { procedure: 'Draft', name: 'Starts', tags: ['smoke'] }],
  ['author', 'set_preparation', { procedure: 'Draft', before_each: [{ setup: 'the input is supplied with 12 V' }] }],
  ['author', 'update_procedure', { procedure: 'Draft', new_name: 'Smoke' }],
  ['author', 'copy_procedure', { procedure: 'Smoke', new_name: 'Copy' }],
  ['author', 'move_procedure', { procedure: 'Copy', folder: 'spare' }],
  ['author', 'import_plan', { procedures: [{ name: 'Soak', cases: [{ name: 'Stays up', steps: [powerGood] }] }] }],
  ['author', 'move_test_case', { procedure: 'Soak', name: 'Stays up', to_procedure: 'Copy' }],
  ['author', 'delete_test_case', { procedure: 'Copy', name: 'Stays up' }],
  ['author', 'revert_change', ({ delete_test_case }) => ({ id: delete_test_case.history_id })],
  ['author', 'delete_procedure', { procedure: 'Copy' }],
  ['author', 'set_tag_colour', { tag: 'smoke', colour: '#336699' }],
  ['viewer', 'list_tags'],
  ['viewer', 'list_procedures'],
  ['viewer', 'list_test_cases'],
  ['viewer', 'read_test_case', firmware],
  ['viewer', 'read_test_cases', { procedure }],
  ['viewer', 'check_procedure', { procedure }],
  ['viewer', 'what_uses', { data_point: 'power_good' }],
  ['viewer', 'what_uses_many', { items: [{ data_point: 'power_good' }] }],
  ['viewer', 'history'],
  ['viewer', 'changed_since', { since: '1' }],
  ['viewer', 'open_requests'],
  [
    'author',
    'close_request',
    async (_, person) => ({ id: (await person.ok('add_request', { task: 'Tidy up' })).request.id, answer: 'Done' }),
  ],
];

const BENCHES = [
  // A run on it waits for an operator, and so can be cancelled.
  ['author', 'create_simulated_bench', { name: 'silent', bindings: { input_voltage: {} } }],
  [
    'author',
    'create_simulated_bench',
    { name: 'broken', bindings: { input_voltage: {}, power_good: { value: false } } },
  ],
  ['author', 'write_binding_row', { bench: 'simulated', point: 'power_good', row: { device: 'model', value: 'on' } }],
  ['author', 'remove_binding_row', { bench: 'line-1', point: 'output_voltage' }],
  ['viewer', 'list_benches'],
  ['viewer', 'describe_bench', { bench: 'simulated' }],
  ['viewer', 'read_binding', { bench: 'simulated' }],
  ['viewer', 'propose_binding', { bench: 'line-1' }],
];

const DRY_RUNS = [
  ['tester', 'start_dry_run', { procedure }],
  ['viewer', 'pending_question'],
  [
    'tester',
    'answer_question',
    ({ pending_question }) => ({ question_id: pending_question.question.id, value: 'BK000001' }),
  ],
  ['tester', 'answer_questions', { answers: [{ point: 'output_voltage', value: 3.3 }], confirm: true }],
  ['viewer', 'get_pending_prompt'],
  [
    'tester',
    'answer_prompt',
    ({ get_pending_prompt: { prompts } }) => ({
      executionId: prompts[0].executionId,
      button: prompts[0].buttons[0].name,
      inputValue: true,
    }),
  ],
  ['viewer', 'pending_question', { wait_seconds: 20 }],
  ['tester', 'hand_to_operator'],
  ['tester', 'stop_run'],
];

const RESULTS = [
  ['viewer', 'prove_checks', { procedure }],
  ['author', 'create_suite', { name: 'Quick', with_tags: ['smoke'] }],
  ['author', 'update_suite', { name: 'Quick', new_name: 'Smoke' }],
  ['author', 'set_suite_status', { name: 'Smoke', status: 'active' }],
  ['viewer', 'list_suites'],
  ['author', 'create_plan', { name: 'Validation' }],
  ['author', 'update_plan', { name: 'Validation', suites: ['Smoke'] }],
  ['author', 'start_plan_cycle', { plan: 'Validation' }],
  ['tester', 'run_suite', { suite: 'Smoke', bench: 'silent' }],
  ['tester', 'cancel_run', ({ run_suite }) => ({ run_id: run_suite.run_id })],
  ['tester', 'run_suite', { suite: 'Smoke', bench: 'broken', release: '1.0' }],
  ['viewer', 'get_result', ({ run_suite }) => ({ run_id: run_suite.run_id })],
  ['viewer', 'investigate_failures'],
  ['viewer', 'explain_failure'],
  ['viewer', 'release_report', { release: '1.0' }],
  ['viewer', 'component_maintenance'],
  ['viewer', 'get_metrics', { mode: 'simulated' }],
  ['viewer', 'replay_limits', { point: 'output_voltage', min: '3 V', mode: 'simulated' }],
  ['viewer', 'list_plans'],
  ['viewer', 'plan_progress', { plan: 'Validation' }],
  ['author', 'close_plan_cycle', { plan: 'Validation' }],
  ['author', 'delete_plan', { name: 'Validation' }],
  ['author', 'delete_suite', { name: 'Smoke' }],
  ['viewer', 'list_runs'],
  ['viewer', 'explain_run'],
];

const adaptation = { type: 'adaptation', ...firmware, line: powerGood, after: 1, why: 'Nothing checks it' };
const coverage = {
  kind: 'coverage',
  summary: 'One gap',
  requirements: [{ id: 'REQ-1', checkpoints: [{ text: 'Power good is raised', proposals: [adaptation] }] }],
};

const TRACING = [
  [
    'author',
    'import_requirements',
    { file_name: 'spec.csv', text: 'id,text\nREQ-1,It signals power good\nREQ-7,It logs\n' },
  ],
  [
    'author',
    'import_tests',
    { file_name: 'old.feature', text: 'Feature: Old\n  Scenario: Up\n    Then power good is signalled\n' },
  ],
  ['viewer', 'export_gherkin', { procedure }],
  ['author', 'propose_source', { name: 'wiki', holds: 'tests', location: 'the team wiki' }],
  ['viewer', 'read_sources'],
  ['author', 'withdraw_source', { name: 'wiki', by: 'engineer' }],
  ['viewer', 'validate_agent_run', coverage],
  ['author', 'save_agent_run', coverage],
  ['viewer', 'list_agent_runs'],
  ['viewer', 'read_agent_run'],
  ['author', 'confirm_decomposition', { requirement: 'REQ-1', by: 'engineer' }],
  ['viewer', 'list_proposals'],
  [
    'author',
    'adapt_step',
    async ({ list_proposals: { proposals } }, person) => {
      await person.ok('decide_proposals', { ids: [proposals[0].id], decision: 'approve' });
      return { proposal: proposals[0].id };
    },
  ],
  ['viewer', 'coverage_matrix'],
  ['viewer', 'select_regression', { since: '1' }],
];

export const TOUR = [...DEFINITIONS, ...PROCEDURES, ...BENCHES, ...DRY_RUNS, ...RESULTS, ...TRACING];
