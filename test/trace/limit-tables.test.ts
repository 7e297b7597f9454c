import { expect, test } from 'vitest';
import { traced, workbook } from './support.js';

async function imported(content, options) {
  const bench = traced();
  const report = await bench.importTests(typeof content === 'string' ? 'limits.csv' : 'limits.xlsx', content, options);
  expect(await bench.errors()).toEqual([]);
  return { bench, report, lines: await bench.lines() };
}

const RAILS =
  'Rail,Vin (V),Vout min (V),Vout max (V),Ripple max [mV]\nLow line,9,3.25,3.35,30\nHigh line,28,3.20,3.40,45\n';

test('an imported limit is judged by Benchchain in a run by hand', async () => {
  const { bench, lines } = await imported(RAILS);
  expect(lines['Low line']).toEqual([
    'setup: set vin to 9 V',
    'check: vout is between 3.25 V and 3.35 V',
    'check: ripple is at most 30 mV',
  ]);
  const { cases, mode } = await bench.runByHand({}, ({ text }) =>
    /vout/.test(text) ? '3360 mV' : /ripple/.test(text) ? 30 : undefined,
  );
  expect([mode, ...cases.map(({ outcome }) => outcome)]).toEqual(['real', 'failed', 'passed']);
});

test.each([
  ['semicolons and CRLF', RAILS.replaceAll(',', ';').replaceAll('\n', '\r\n')],
  ['tabs and a byte order mark', `\ufeff${RAILS.replaceAll(',', '\t')}`],
  ['a separator line', `sep=|\n${RAILS.replaceAll(',', '|')}`],
  ['padded title rows, and totals', `Rails,,,,\n,,,,\n${RAILS}Total,37,,,75\n,,,,\n`],
  ['full-width brackets', RAILS.replaceAll('(', '（').replaceAll(')', '）')],
  ['a code fence', `\`\`\`csv\n${RAILS}\`\`\`\n`],
  ['a row of units', RAILS.replace(/^.*/, 'Rail,Vin,Vout min,Vout max,Ripple max\n,[V],V,V,mV')],
  ['snake case', RAILS.replace(/^.*/, 'rail,vin (V),vout_min_V,vout_max_V,ripple_max_mV')],
  ['groups above the header', RAILS.replace(/^.*/, ',,Vout (V),,Ripple (mV)\nRail,Vin (V),Min,Max,Max')],
  [
    'upper and lower limits',
    RAILS.replace(/^.*/, 'Rail,Vin in V,Vout lower limit / V,Vout upper limit / V,Ripple USL (mV)'),
  ],
])('the same table with %s', async (_, text) => {
  expect((await imported(text)).lines).toEqual((await imported(RAILS)).lines);
});

test('a datasheet table: a unit for each row, open sides, and typical values that are no limits', async () => {
  const { lines, report } = await imported(
    'Parameter,Conditions,Min,Typ,Max,Unit\nQuiescent current,No load,-,40,65,µA\nEfficiency,,85,91,—,%\nOffset,,−2,0,2,mV\nNoise,,,12,,µV\n',
  );
  expect(lines).toEqual({
    'Quiescent current': ['setup: No load', 'check: Quiescent current is at most 65 µA'],
    Efficiency: ['check: Efficiency is at least 85 %'],
    Offset: ['check: Offset is between -2 mV and 2 mV'],
  });
  expect(report.skipped).toEqual([{ line: 5, reason: 'The test is left out: it has no limit.' }]);
});

test('tolerances, and limits written as an expected result', async () => {
  expect((await imported('Test,Expected,Tolerance,Unit\nRail,-12,±5%,V\nClock,8,0.001,MHz\n')).lines).toEqual({
    Rail: ['check: Rail is -12 V within 5 %'],
    Clock: ['check: Clock is 8 MHz within 0.001 MHz'],
  });
  expect((await imported('Test,Limit\nRail,3.3 V ± 2%\nLeak,< 10 uA\nTrip,4.5 to 5.5 A\nCode,0x1F\n')).lines).toEqual({
    Rail: ['check: Rail is 3.3 V within 2 %'],
    Leak: ['check: Leak is below 10 uA'],
    Trip: ['check: Trip is between 4.5 A and 5.5 A'],
    Code: ['check: Code is 0x1F'],
  });
});

test('a workbook gives numbers as shown, but never rounded', async () => {
  const rows = [
    ['ID', 'Name', 'Nominal', 'Tolerance'],
    [[7, '000'], 'Rail', [3.366, '0.0 "V"'], [0.025, '0%']],
    [[1.1, '0.00'], 'Count', [12000, '#,##0'], 0.1 + 0.2],
    [9, 'Lost', { xml: '<f>B9*2</f>' }, 1],
  ];
  const { bench, lines, report } = await imported(workbook({ Limits: rows }));
  expect(lines).toEqual({ Rail: ['check: Rail is 3.366 V within 2.5 %'], Count: ['check: Count is 12000 within 0.3'] });
  expect((await bench.cases()).map(({ from }) => from.id)).toEqual(['007', '1.10']);
  expect(report.skipped[0].reason).toContain('"=B9*2" is not a number');
});

test('a comma in a number is refused until the user says what it is', async () => {
  const text = 'Rail;Min (V);Max (V)\nCore;1,15;1,250\n';
  await expect(imported(text)).rejects.toThrow(/line 2, column "Min \(V\)": "1,15" has a comma/);
  expect((await imported(text, { decimal_comma: true })).lines.Core).toEqual([
    'check: Core is between 1.15 V and 1.250 V',
  ]);
  await expect(imported(text.replace('1,250', '1.250'), { decimal_comma: true })).rejects.toThrow(
    '"1.250" has a point',
  );
  await expect(imported(text.replace('1,15', '1.234,5'))).rejects.toThrow('thousands separator');
  await expect(imported('Rail,Min,Max\nCore,1,15,1,25\n')).rejects.toThrow('line 2 has 5 cells, but the header has 3');
});

test('a unit whose letter case is lost is not guessed, and a missing tolerance is not made up', async () => {
  const { lines, report } = await imported(
    'name,gain_min_db,insulation_min_mohm,ripple_max_mv,expected_count\nA,3,100,30,5\n',
  );
  expect(lines.A).toEqual([
    'check: gain is at least 3 dB',
    'check: insulation is at least 100 MOHM',
    'check: ripple is at most 30 mv',
    'check: count is 5',
  ]);
  expect(report.warnings.join('\n')).toMatch(
    /"MOHM" is kept as a label[\s\S]*"mv" is kept as a label[\s\S]*has no tolerance/,
  );
});

test.each([
  ['#REF!,2', 'its min "#REF!" is not a number'],
  ['NaN,2', 'is not a number'],
  ['3,2', 'its min 3 V is above its max 2 V'],
  ['1,2 A', 'its max is in A'],
])('limits of %s leave their whole test out', async (limits, cause) => {
  const { lines, report } = await imported(
    `ID,Action,Min (V),Max (V)\n1,Probe A,1,2\n1,Probe B,${limits}\n2,Probe C,1,2\n`,
  );
  expect(Object.keys(lines)).toEqual(['2']);
  expect(report.skipped).toEqual([2, 3].map((line) => ({ line, reason: expect.stringContaining(cause) })));
});

test('an empty limit cell is pointed out', async () => {
  expect((await imported('Name,Min (V),Max (V)\nA,,2\nB,1,2\n')).report.warnings).toEqual([
    'Line 2 has no min for "A", so that side is not checked.',
  ]);
});

test('rows that only set things are one sequence', async () => {
  expect(
    (await imported('duration_min,temperature (°C),description\n30,-40,Cold soak\n15,85,Hot soak\n')).lines,
  ).toEqual({
    limits: [
      'action: Cold soak: duration 30 min, temperature -40 °C',
      'action: Hot soak: duration 15 min, temperature 85 °C',
    ],
  });
});

test("each row's conditions stay before its own limit", async () => {
  const { lines } = await imported(
    'Parameter,Symbol,Test Conditions,MIN,MAX,UNITS\nSupply current,IDD,VDD = 3.3 V,-,8,mA\n,,VDD = 5 V,-,10,mA\n',
  );
  expect(lines['Supply current']).toEqual([
    'setup: VDD = 3.3 V',
    'check: Supply current is at most 8 mA',
    'setup: VDD = 5 V',
    'check: Supply current is at most 10 mA',
  ]);
});

test("a sequencer's comparison codes decide which way a limit goes", async () => {
  const { lines, report } = await imported(
    'Test Name,Low Limit,High Limit,Units,Comparison\nRail,3.2,3.4,V,GELE\nTrip,4,5,A,GTLT\nLeak,10,,uA,LE\nNotch,1,2,V,LTGT\nCode,7,,,EQ\n',
  );
  expect(Object.values(lines).flat()).toEqual([
    'check: Rail is between 3.2 V and 3.4 V',
    'check: Trip is above 4 A and below 5 A',
    'check: Leak is at most 10 uA',
    'check: Code is between 7 and 7',
  ]);
  expect(report.skipped.map(({ line }) => line)).toEqual([5]);
});

test.each([
  ['Test,Expected\nVout,3 - 5 V', 'Vout is between 3 V and 5 V'],
  ['Test,Spec,Unit\nVout,4.75~5.25,V', 'Vout is between 4.75 V and 5.25 V'],
  ['Test,Spec,Unit\nRipple,50 max,mV', 'Ripple is at most 50 mV'],
  ['Test,Expected,Tolerance,Unit\nIq,<100,,mA\nV,,1,V', 'Iq is below 100 mA'],
  ['Test,Min,Max,Unit\nR1,500m,10k,Ohm', 'R1 is between 500 mOhm and 10 kOhm'],
  ['Band,S11 (dB) Max\nLow,-10', 's11 is at most -10 dB'],
  ['Test Number,Test Label,Meas Value,Low Limit,High Limit,Soft Bin\n10,Gain,3,2,4,5', 'Gain is between 2 and 4'],
])('%j is one limit', async (text, check) => {
  expect(Object.values((await imported(text)).lines)).toEqual([[`check: ${check}`]]);
});

test('numbered steps with limits are one test, and each reading has a step of its own', async () => {
  const { lines } = await imported(
    'Step,Description,Expected,Min,Max\n1,1. Plug in 2. Switch on,,,\n2,Probe TP1,,3.2 V,3.4 V\n3,Probe TP2,4 to 6 V,,',
  );
  expect(lines).toEqual({
    limits: [
      'action: Plug in',
      'action: Switch on',
      'action: Probe TP1',
      'check: the reading of "Probe TP1" is between 3.2 V and 3.4 V',
      'action: Probe TP2',
      'check: the reading of "Probe TP2" is between 4 V and 6 V',
    ],
  });
});

test('a tolerance for each side is never read as something to set', async () => {
  await expect(imported('Test,Nominal,-Tol,+Tol\nBore,10,0.1,0.2')).rejects.toThrow('Give a min and a max');
});

test.each(['１', '1E+00'])('the step number %s is no instruction', async (number) => {
  const { lines } = await imported(`Step,Description,Expected\n${number},Plug in,It hums`);
  expect(lines.limits).toEqual(['action: Plug in', 'check: It hums']);
});
