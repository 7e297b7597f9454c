import { expect, test } from 'vitest';
import { csv, traced, workbook } from './support.js';

async function imported(content, name = 'export.csv') {
  const bench = traced();
  const report = await bench.importTests(name, content);
  expect(await bench.errors()).toEqual([]);
  return { report, lines: await bench.lines(), cases: await bench.cases() };
}

test('rows with the id and title on the first only are one case, and an unknown column is named', async () => {
  const { report, lines } = await imported(
    csv(
      ['ID', 'Title', 'Step', 'Expected Result', 'Rig slot'],
      ['T-1', 'Start-up', 'Apply 12 V', 'LED is green\nFan spins', 'A'],
      ['', '', 'Press reset', '', ''],
      ['', '', 'Remove power', 'LED is dark', ''],
    ),
  );
  expect(report).toMatchObject({ imported: 1, skipped: [], unknown_columns: ['Rig slot'] });
  expect(lines['Start-up']).toEqual([
    'action: Apply 12 V',
    'check: LED is green; Fan spins',
    'action: Press reset',
    'action: Remove power',
    'check: LED is dark',
  ]);
});

test.each(['csv', 'xlsx'])('ids and numbered titles in %s stay text', async (format) => {
  const rows = [
    ['ID', 'Title', 'Steps', 'References'],
    ['007', '2.1 Power up', '2.1 Power up', 'REQ-36.2'],
  ];
  const { cases } = await imported(format === 'csv' ? csv(...rows) : workbook({ Tests: rows }), `plan.${format}`);
  expect(cases).toMatchObject([
    {
      name: '2.1 Power up',
      covers: ['REQ-36.2'],
      from: { source: 'plan', id: '007', line: 2 },
      steps: [{ action: '2.1 Power up' }],
    },
  ]);
});

test('TestRail: separated steps win over their combined copy, and text cases still come through', async () => {
  const { lines, cases } = await imported(
    csv(
      [
        'ID',
        'Title',
        'Expected Result',
        'Preconditions',
        'References',
        'Section',
        'Section Hierarchy',
        'Steps',
        'Steps',
        'Steps (Additional Info)',
        'Steps (Expected Result)',
        'Steps (Step)',
        'Type',
      ],
      [
        'C11',
        'Brown-out',
        '',
        'Unit is clamped',
        'PWR-1, PWR-2',
        'Input',
        'Power > Input',
        '',
        '1. Lower the input\nExpected Result:\nIt resets\n2. Raise it',
        '1. 4 V',
        '1. It resets\n2. It boots',
        '1. Lower the input\n2. Raise it',
        'Functional',
      ],
      [
        'C12',
        'Label',
        'The label is legible',
        '',
        '',
        'Looks',
        'Looks',
        '1. Turn the unit over\n2. Read the label',
        '',
        '',
        '',
        '',
        'Other',
      ],
      [
        'C13',
        'Fuse',
        '',
        '',
        '',
        'Input',
        'Power > Input',
        '',
        'all of it',
        '',
        '<p>It opens&nbsp;at once</p>',
        '<p>Short the <b>output</b></p>',
        'Other',
      ],
      ['', '', '', '', '', '', '', '', '', '', 'It closes', 'Remove the short', ''],
    ),
  );
  expect(lines).toEqual({
    'Brown-out': [
      'setup: Unit is clamped',
      'action: Lower the input; Data: 4 V',
      'check: It resets',
      'action: Raise it',
      'check: It boots',
    ],
    Label: ['action: Turn the unit over', 'action: Read the label', 'check: The label is legible'],
    Fuse: ['action: Short the output', 'check: It opens at once', 'action: Remove the short', 'check: It closes'],
  });
  expect(cases[0]).toMatchObject({ tags: ['Power > Input'], covers: ['PWR-1', 'PWR-2'] });
});

test('Xray: repeated ids, precondition rows and Gherkin with examples', async () => {
  const { report, lines } = await imported(
    csv(
      [
        'Issue ID',
        'Issue Key',
        'Test Type',
        'Test Summary',
        'Action',
        'Data',
        'Result',
        'Precondition',
        'Issue Type',
        'Gherkin definition',
        'Description',
      ],
      ['1', '', '', 'Warm', '', '', '', '', 'precondition', '', 'The unit has warmed up'],
      ['2', '', 'Manual', 'Relay', 'Close K1', 'NA', 'It clicks', '1', 'Test', '', ''],
      ['2', '', 'Manual', '', 'Open K1', '', 'It drops', '', 'Test', '', ''],
      [
        '3',
        '',
        'Cucumber',
        'Channels',
        '',
        '',
        '',
        '1',
        'Test',
        'When channel <n> is driven\nThen its lamp lights\nExamples:\n| n |\n| 1 |\n| 2 |',
        '',
      ],
    ),
  );
  expect(report).toMatchObject({
    imported: 2,
    runs: 3,
    skipped: [{ line: 2, reason: expect.stringContaining('precondition') }],
  });
  expect(lines).toEqual({
    Relay: [
      'setup: The unit has warmed up',
      'action: Close K1',
      'check: It clicks',
      'action: Open K1',
      'check: It drops',
    ],
    Channels: ['setup: The unit has warmed up', 'action: channel <n> is driven', 'check: its lamp lights'],
  });
});

test("Jira's export of Xray: semicolons, repeated label columns and steps as JSON", async () => {
  const steps = JSON.stringify([
    { index: 1, fields: { Action: 'Plug in', Data: '', 'Expected Result': 'It charges' } },
    { step: 'Unplug', data: '', result: 'It stops' },
  ]);
  const { lines, cases } = await imported(
    `Summary;Issue key;Issue id;Labels;Labels;Custom field (Manual Test Steps)\nCharging;HW-9;10009;usb;smoke;"${steps.replaceAll('"', '""')}"\n`,
  );
  expect(lines.Charging).toEqual(['action: Plug in', 'check: It charges', 'action: Unplug', 'check: It stops']);
  expect(cases[0]).toMatchObject({ tags: ['usb', 'smoke'], from: { id: 'HW-9' } });
});

test('Zephyr Scale: a row for each step, plain text and BDD', async () => {
  const script = 'Test Script (Step-by-Step) - ';
  const { lines, cases } = await imported(
    workbook({
      Sheet0: [
        [
          'Key',
          'Name',
          'Status',
          'Precondition',
          'Objective',
          'Folder',
          'Coverage (Issues)',
          `${script}Step`,
          `${script}Test Data`,
          `${script}Expected Result`,
          'Test Script (Plain Text)',
          'Test Script (BDD)',
        ],
        [
          'HW-T1',
          'Buzzer',
          'Approved',
          'Lid is on',
          'It is heard',
          '/Audio',
          'HW-4',
          'Send {tone} to <port>',
          '',
          'It sounds',
        ],
        ['', '', '', '', '', '', '', 'Mute it', '', 'It is quiet'],
        ['HW-T2', 'Drop', 'Draft', '', '', '', '', '', '', '', 'Drop it from 1 m'],
        ['HW-T3', 'Wake', 'Draft', '', '', '', '', '', '', '', '', 'Given it sleeps\nThen it draws nothing'],
      ],
    }),
    'atm.xlsx',
  );
  expect(lines).toEqual({
    Buzzer: [
      'setup: Lid is on',
      'action: Send { tone } to < port >',
      'check: It sounds',
      'action: Mute it',
      'check: It is quiet',
    ],
    Drop: ['action: Drop it from 1 m'],
    Wake: ['setup: it sleeps', 'check: it draws nothing'],
  });
  expect(cases[0]).toMatchObject({ description: 'It is heard', covers: ['HW-4'] });
});

test('Qase: suite rows, quoted steps in one cell and Gherkin steps', async () => {
  const { report, lines } = await imported(
    csv(
      [
        'v2.id',
        'title',
        'postconditions',
        'steps_type',
        'steps_actions',
        'steps_result',
        'steps_data',
        'suite_id',
        'suite',
        'suite_without_cases',
      ],
      ['', '', '', '', '', '', '', '1', 'Keys', '1'],
      [
        '4',
        'Keypad',
        'Power off',
        'classic',
        '1. "Press \\"OK\\""\n2. "Wait"\n3. "Release"\n',
        '1. "It beeps\\nIt blinks"\n2. ""\n3. "It stops"\n',
        '1. ""\n2. "2 s"\n3. ""\n',
        '1',
        'Keys',
        '',
      ],
      [
        '5',
        'Lock',
        '',
        'gherkin',
        '1. Given it is locked\n2. When a key is pressed\n3. Then nothing happens\n',
        '1. ""\n2. ""\n3. ""\n',
        '',
        '1',
        'Keys',
        '',
      ],
    ),
  );
  expect(report.skipped).toEqual([{ line: 2, reason: 'It has no name, step or limit.' }]);
  expect(lines).toEqual({
    Keypad: [
      'action: Press "OK"',
      'check: It beeps; It blinks',
      'action: Wait; Data: 2 s',
      'action: Release',
      'check: It stops',
      'action: Power off',
    ],
    Lock: ['setup: it is locked', 'action: a key is pressed', 'check: nothing happens'],
  });
});

test('one id with its name retyped is one test, and with another name two, with a warning', async () => {
  const { lines, report } = await imported(
    'ID,Title,Step\nT-1,Rails,Probe A\nT-2,Fan,Listen\nT-1,RAILS.,Probe B\nT-2,Lamp,Look',
  );
  expect(lines).toEqual({
    Rails: ['action: Probe A', 'action: Probe B'],
    Fan: ['action: Listen'],
    Lamp: ['action: Look'],
  });
  expect(report.warnings).toEqual(['Lines 3 and 5 have the id "T-2" and different names, so they are two tests.']);
});

test('steps side by side in numbered columns', async () => {
  const { lines } = await imported(
    'Test No.,Description,Step 1,Expected 1,Step 2,Expected 2\n1.1,Motor,Start,It turns,Stop,It rests',
  );
  expect(lines).toEqual({ Motor: ['action: Start', 'check: It turns', 'action: Stop', 'check: It rests'] });
});

test('fewer counted results than steps are all checked at the end', async () => {
  const { lines } = await imported(
    csv(['Test', 'Steps', 'Expected'], ['Boot', '1. Connect\n2. Switch on\n3. Wait', '1. It boots\n2. It beeps']),
  );
  expect(lines.Boot).toEqual([
    'action: Connect',
    'action: Switch on',
    'action: Wait',
    'check: It boots',
    'check: It beeps',
  ]);
});

test('a checklist with step numbers and recorded results is one case', async () => {
  const { report, lines } = await imported(
    csv(
      ['Step', 'Description', 'Expected Result', 'Result'],
      ['1', 'Switch on', 'It hums', 'Pass'],
      ['2', 'Switch off', 'It is still', 'Fail'],
    ),
    'hum.csv',
  );
  expect(lines).toEqual({ hum: ['action: Switch on', 'check: It hums', 'action: Switch off', 'check: It is still'] });
  expect(report.unknown_columns).toEqual(['Result']);
});

test('merged cells: a name spans its steps, and a result follows the last step that it spans', async () => {
  const rows = [
    ['Test', 'Action', 'Expected'],
    ['Door', 'Unlock', 'It opens'],
    ['', 'Pull', ''],
    ['Lamp', 'Switch on', 'It lights'],
  ];
  const { lines } = await imported(
    workbook({ Notes: [['Read me first']], Plan: rows }, { merges: ['A2:A3', 'C2:C3'] }),
    'plan.xlsx',
  );
  expect(lines).toEqual({
    Door: ['action: Unlock', 'action: Pull', 'check: It opens'],
    Lamp: ['action: Switch on', 'check: It lights'],
  });
});

test('columns with other names are refused with their line until they are mapped', async () => {
  const [bench, text] = [traced(), 'Plan of May\nPrüfling,Handlung,Soll\nLüfter,Einschalten,Er läuft\n'];
  await expect(bench.importTests('plan.csv', text)).rejects.toThrow(/line 2 starts no table of tests.*"Handlung"/);
  await expect(bench.importTests('plan.csv', text, { columns: { Handlun: 'action' } })).rejects.toThrow(
    'Did you mean "Handlung"?',
  );
  await bench.importTests('plan.csv', text, { columns: { Prüfling: 'name', Handlung: 'action', Soll: 'expected' } });
  expect(await bench.lines()).toEqual({ Lüfter: ['action: Einschalten', 'check: Er läuft'] });
});

test.each([
  ['Title,Title,Steps\nA,B,Go\n', 'line 1 has two columns for the name'],
  ['Title,Steps\nA,Go\nB,"Stop\nC,Go\n', 'from line 3: a quotation mark is never closed'],
  ['Part,Quantity,Supplier\nR1,2,Acme\n', 'line 1 starts no table of tests'],
  ['ID,Title,Description\nREQ-1,Output,It shall hold 3.3 V\n', 'line 1 starts no table of tests'],
  ['ID,Title,Description,Priority\nR-1,Output,It holds,High\nR-2,Input,3,Low\n', 'line 1 starts no table of tests'],
  ['Title,Steps\n', 'no rows below it'],
  ['', 'is empty'],
  [Buffer.from('Title,Steps\nK\xfchler,Go\n', 'latin1'), 'is not UTF-8 text'],
])('%j is refused', async (content, cause) => {
  await expect(traced().importTests('plan.csv', content)).rejects.toThrow(cause);
});
