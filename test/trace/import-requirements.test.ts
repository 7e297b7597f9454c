import { expect, test } from 'vitest';
import { filesOf } from '../support/workspaces.js';
import { csv, given, traced, workbook, zipped } from './support.js';

const ATTRIBUTES = {
  id: 'ReqIF.ForeignID',
  text: 'ReqIF.Text',
  chapter: 'ReqIF.ChapterName',
  prefix: 'ReqIF.Prefix',
  limit: 'Limit',
};
const valuesOf = (values) =>
  `<VALUES>${Object.entries(values)
    .map(
      ([key, text]) =>
        `<ATTRIBUTE-VALUE-XHTML><DEFINITION><ATTRIBUTE-DEFINITION-XHTML-REF>${key}</ATTRIBUTE-DEFINITION-XHTML-REF></DEFINITION><THE-VALUE><x:div>${text}</x:div></THE-VALUE></ATTRIBUTE-VALUE-XHTML>`,
    )
    .join('')}</VALUES>`;
const node = (object, ...below) =>
  `<SPEC-HIERARCHY><OBJECT><SPEC-OBJECT-REF>${object}</SPEC-OBJECT-REF></OBJECT><CHILDREN>${below.join('')}</CHILDREN></SPEC-HIERARCHY>`;
const specification = (name, nodes, values = {}) =>
  `<SPECIFICATION LONG-NAME="${name}">${valuesOf(values)}<CHILDREN>${nodes.join('')}</CHILDREN></SPECIFICATION>`;
const reqif = (objects, ...specifications) => `<?xml version="1.0"?>
<REQ-IF xmlns:x="http://www.w3.org/1999/xhtml"><CORE-CONTENT><REQ-IF-CONTENT>
<SPEC-TYPES>${Object.entries(ATTRIBUTES)
  .map(([key, name]) => `<ATTRIBUTE-DEFINITION-XHTML IDENTIFIER="${key}" LONG-NAME="${name}"/>`)
  .join('')}</SPEC-TYPES>
<SPEC-OBJECTS>${Object.entries(objects)
  .map(([key, values]) => `<SPEC-OBJECT IDENTIFIER="${key}">${valuesOf(values)}</SPEC-OBJECT>`)
  .join('\n')}</SPEC-OBJECTS>
<SPECIFICATIONS>${specifications.join('')}</SPECIFICATIONS></REQ-IF-CONTENT></CORE-CONTENT></REQ-IF>`;

async function read(name, content, options) {
  const bench = traced();
  const report = await bench.importRequirements(name, content, options);
  return { report, requirements: await bench.requirements() };
}

test('two specifications and an object outside any tree give all five', async () => {
  const objects = Object.fromEntries([...'abcde'].map((key) => [key, { text: `Demand ${key}` }]));
  const { requirements } = await read(
    'two.reqif',
    reqif(objects, specification('One', [node('b', node('a'))]), specification('Two', [node('d'), node('e')])),
  );
  expect(requirements.map(({ id, section }) => [id, section])).toEqual([
    ['b', 'One'],
    ['a', 'One'],
    ['d', 'Two'],
    ['e', 'Two'],
    ['c', undefined],
  ]);
});

test('DOORS in a ReqIFz: the prefix, headings, and rich text that keeps its meaning', async () => {
  const text =
    'Gain shall be 10<x:sup>3</x:sup> &#177;1 at <x:del>5</x:del> 6 V:<x:ul><x:li>hot</x:li><x:li>cold</x:li></x:ul>';
  const module = reqif(
    { h: { id: '1', chapter: 'Amplifier' }, r: { id: '007', text, limit: '5 V' } },
    specification('System', [node('h', node('r'))], { prefix: 'SYS-' }),
  );
  const { report, requirements } = await read(
    'doors.reqifz',
    zipped({ 'module.reqif': module, 'other.reqif': reqif({ z: { text: 'More' } }), 'ole/1.png': 'x' }),
  );
  expect(report).toMatchObject({ imported: 3, headings: 1 });
  expect(requirements[1]).toMatchObject({
    id: 'SYS-007',
    section: 'Amplifier',
    text: 'Gain shall be 10^3 ±1 at ~~5~~ 6 V:\n- hot\n- cold',
    attributes: { Limit: '5 V' },
  });
});

test('a DOORS table: headings, unknown columns kept and named, and rows that are none listed', async () => {
  const { report, requirements } = await read(
    'doors.csv',
    csv(
      ['Project: Charger'],
      ['Absolute Number', 'Object Identifier', 'Object Heading', 'Object Text', 'ASIL'],
      ['1', 'CH-1', 'Input', '', ''],
      ['2', 'CH-36.2', '', 'It shall take 9 V,\nand 28 V.', 'B'],
      ['', '', '', 'A stray remark', ''],
      ['4', 'CH-4', '', '', ''],
    ),
  );
  expect(requirements).toMatchObject([
    { id: 'CH-1', heading: true },
    { id: 'CH-36.2', text: 'It shall take 9 V,\nand 28 V.', section: 'Input', attributes: { ASIL: 'B' }, line: 4 },
  ]);
  expect([report.skipped.map(({ line }) => line), report.unknown_columns]).toEqual([
    [1, 6, 7],
    ['Absolute Number', 'ASIL'],
  ]);
});

test('a DOORS view whose main column is named after its module', async () => {
  const { requirements } = await read(
    'view.csv',
    'ID,Object Number,Charger system requirements\nSR-1,1.0-1,It shall charge.',
  );
  expect(requirements).toMatchObject([{ id: 'SR-1', text: 'It shall charge.' }]);
  await expect(read('parts.csv', 'ID,Quantity\nR1,2')).rejects.toThrow('Line 1: The table has no column of texts');
});

test('a Polarion workbook, with HTML in its cells', async () => {
  const rows = [
    ['ID', 'Type', 'Title', 'Description', 'Status'],
    ['EL-1', 'Heading', 'Safety'],
    ['EL-2', 'System Requirement', 'Cut-off', '<span>Off at &gt; 60 °C<br/>within 1 s</span>', 'Draft'],
  ];
  expect((await read('items.xlsx', workbook({ Sheet1: rows }))).requirements).toMatchObject([
    { heading: true },
    { id: 'EL-2', title: 'Cut-off', text: 'Off at > 60 °C\nwithin 1 s' },
  ]);
});

test('Markdown: headings, list items, paragraphs, id fields and tables', async () => {
  const { report, requirements } = await read(
    'spec.md',
    `# Charger
RS-485 shall be isolated.

## 2.1 REQ-1: Output
It shall hold 3.3 V.

| Load | Droop |
|---|---|
| 3 A | 1 % |

## Input
- **REQ-2**: It shall take:
  - 9 V
- [REQ-3] It shall survive 40 V.
- REQ-3 is for 1 s only.

**REQ-4.** It shall be fused.
**REQ-5.** It shall be earthed.

\`\`\`
REQ-99: only an example
\`\`\`

### Standby
**UID**: LP-1

It shall sleep.

## Marking
| ID | Requirement |
|---|---|
| **M-1** | It shall bear a label \\| mark. |
`,
  );
  expect(requirements.map(({ id, title, text, section }) => [id, title, text, section])).toEqual([
    ['REQ-1', 'Output', 'It shall hold 3.3 V.\n| Load | Droop |\n| 3 A | 1 % |', 'Charger'],
    ['REQ-2', undefined, 'It shall take:\n- 9 V', 'Input'],
    ['REQ-3', undefined, 'It shall survive 40 V.', 'Input'],
    ['REQ-4', undefined, 'It shall be fused.', 'Input'],
    ['REQ-5', undefined, 'It shall be earthed.', 'Input'],
    ['LP-1', 'Standby', 'It shall sleep.', 'Input'],
    ['M-1', undefined, 'It shall bear a label | mark.', 'Marking'],
  ]);
  expect(report.skipped).toMatchObject([{ line: 2 }]);
});

test('importing again updates, and tells a new demand from a new status', async () => {
  const bench = traced();
  const header = 'ID,Text,Status,Max\n';
  await bench.importRequirements(
    'spec.csv',
    `${header}R-1,One,Draft,1\nR-2,Two,Draft,2\nR-3,Three,Draft,3\nR-4,Four,Draft,4`,
  );
  const next = `${header}R-0,Zero,Draft,0\nR-1,One,Agreed,1\nR-2,Two,Draft,2.5\nR-3,Three,Draft,3`;
  expect(await bench.importRequirements('spec.csv', next, { preview: true })).toMatchObject({
    created: 1,
    history_id: undefined,
  });
  expect(await bench.importRequirements('spec.csv', next)).toMatchObject({
    created: 1,
    updated: 2,
    unchanged: 1,
    reworded: ['R-2'],
    removed: ['R-4'],
  });
  expect(await bench.importRequirements('spec.csv', next)).toMatchObject({ unchanged: 4, history_id: undefined });
  expect(await bench.importRequirements('excerpt.csv', `${header}R-3,Three,Agreed,3`)).toMatchObject({
    source: 'spec',
    updated: 1,
    removed: [],
  });
  await expect(bench.importRequirements('fan.csv', 'ID,Text\nR-1,It shall spin')).rejects.toThrow(
    'The source "spec" already has R-1',
  );
  await bench.importRequirements('fan.csv', 'ID,Text\nR-1,It shall spin', { prefix: 'FAN-' });
  expect((await bench.requirements()).map(({ id }) => id).sort()).toEqual(['FAN-R-1', 'R-0', 'R-1', 'R-2', 'R-3']);
});

test('covers is checked only once there are requirements', async () => {
  const bench = traced(filesOf());
  await bench.importTests('a.feature', 'Feature: A\nScenario: B\nThen power good is signalled');
  expect(await bench.findings()).toEqual([]);
  await bench.importRequirements('spec.csv', 'ID,Text\nREQ-1,One\nREQ-70,Seventy');
  expect(await bench.findings()).toMatchObject([
    { rule: 'unknown-requirement', severity: 'warning', message: expect.stringContaining('"REQ-7"'), line: 38 },
  ]);
});

test('a lost or damaged file of requirements is a finding', async () => {
  const files = {
    ...filesOf(),
    'sources/spec.yaml': 'name: spec\nholds: requirements\nrequirements_file: requirements/spec.json\n',
  };
  expect(await traced(files).findings()).toMatchObject([
    { rule: 'requirements-do-not-load', message: expect.stringContaining('is gone') },
  ]);
  expect(await traced({ ...files, 'requirements/spec.json': '[\n<<<<<<< ours' }).findings()).toMatchObject([
    { message: expect.stringContaining('is damaged') },
  ]);
});

const entities = Array.from({ length: 9 }, (_, index) => `<!ENTITY e${index + 1} "${`&e${index};`.repeat(10)}">`).join(
  '',
);

test.each([
  ['a.reqif', reqif({ a: { text: 'A' } }).slice(0, -30), 'not well-formed XML at line 5'],
  ['a.reqif', `<!DOCTYPE x [<!ENTITY e0 "x">${entities}]><REQ-IF>&e9;</REQ-IF>`, 'declares XML entities'],
  ['a.reqif', `<REQ-IF>${'<a>'.repeat(5_000)}`, 'nested more than 200 levels'],
  ['a.reqif', `<REQ-IF>${'<a/>'.repeat(1_000_001)}`, 'past the limit of 1000000 elements'],
  ['a.xml', '<testsuite/>', 'is not ReqIF'],
  ['a.reqif', reqif({}), 'holds no requirement'],
  ['a.reqifz', zipped({ 'a.txt': 'x' }), 'holds no .reqif file'],
  ['a.xlsx', 'ID,Text', 'no zip archive'],
  ['a.csv', 'ID,Text\nR-1,One\nR-1,Two', 'two different requirements "R-1", at line 2 and line 3'],
  ['a.csv', 'Text,Owner\nOne,Me', 'line 1 starts no table of requirements'],
  ['a.md', '# Notes\nIt shall work.', 'no requirement with an id'],
])('import_requirements refuses bad file %#', async (name, content, cause) => {
  expect(await (await traced().connect()).refused('import_requirements', given(name, content))).toContain(cause);
});

test.each([
  [2 ** 31, 'unpacks to more than the limit'],
  [2 ** 24, '200 times its size'],
  [100, 'too many bytes'],
])('an archive that declares %i bytes is not unpacked past that or the limit', async (declared, cause) => {
  const archive = Buffer.from(zipped({ 'a.reqif': ' '.repeat(1_000_000) }));
  archive.writeUInt32LE(declared, archive.lastIndexOf('PK\x01\x02') + 24);
  await expect(traced().importRequirements('a.reqifz', archive)).rejects.toThrow(cause);
});

test('a million empty rows are passed over, in a workbook and in CSV', async () => {
  const tail = Array.from({ length: 1_000_000 }, (_, index) => `<row r="${index + 3}"/>`).join('');
  expect(
    (
      await read(
        'a.xlsx',
        workbook(
          {
            Sheet1: [
              ['ID', 'Text'],
              ['R-1', 'One'],
            ],
          },
          { tail },
        ),
      )
    ).report.imported,
  ).toBe(1);
  expect((await read('a.csv', `ID,Text\nR-1,One\n${',\n'.repeat(1_000_000)}`)).report.imported).toBe(1);
});

test('Markdown headings such as "Requirement 1" are ids', async () => {
  const bench = traced();
  await bench.importRequirements('spec.md', '## Requirement 1: Boot\nIt shall boot.\n## Requirement 2\nIt shall halt.');
  expect(await bench.requirements()).toMatchObject([{ id: 'Requirement 1', title: 'Boot' }, { id: 'Requirement 2' }]);
});

test.each(['Measured range', 'Firmware update'])(
  'a change in the column %s is a change of the demand',
  async (column) => {
    const bench = traced();
    const file = (value) => `ID,Text,${column}\nREQ-1,It shall hold.,${value}`;
    const { history_id: since } = await bench.importRequirements('spec.csv', file('5 s'));
    await bench.importRequirements('spec.csv', file('2 s'));
    expect((await bench.person('select_regression', { since })).causes).toEqual(['requirement "REQ-1"']);
  },
);
