import fc from 'fast-check';
import { dump } from 'js-yaml';
import { expect, test } from 'vitest';
import { holds } from '../../../../test/support/property.js';
import { patchYaml } from './patch.js';
import { readYaml } from './read.js';

const read = (text) => readYaml(text).value;

function edited(text, edit, expandAliases) {
  const after = JSON.parse(JSON.stringify(read(text)));
  edit(after);
  const patched = patchYaml(text, read(text), after, expandAliases);
  expect(read(patched)).toEqual(after);
  return patched;
}

const TEXT = `# Power steps
- name:   'first'   # keep me
  does: {min: 1,   max: 2}

# --- Section ---

# About the second.
- name: second
  text: |
    two
    lines
  list:
  - a
  - b  # last
`;

test('a changed scalar is the only thing that changes', () => {
  expect(edited(TEXT, (list) => Object.assign(list[0].does, { max: '3' }))).toBe(TEXT.replace('max: 2', 'max: 3'));
  expect(edited(TEXT, (list) => Object.assign(list[0], { name: 'a: b' }))).toBe(TEXT.replace("'first'", '"a: b"'));
});

test('an item is added in the indentation and spacing of its siblings', () => {
  expect(edited(TEXT, (list) => list[1].list.push('c'))).toBe(`${TEXT}  - c\n`);
  expect(edited(TEXT, (list) => list.push({ name: 'third' }))).toBe(`${TEXT}\n- name: third\n`);
});

test('a removed item takes its own comment along and leaves a heading', () => {
  expect(edited(TEXT, (list) => list.pop())).toBe(`${TEXT.slice(0, TEXT.indexOf('\n# About'))}`);
});

test('a renamed key keeps its place and its comment', () => {
  const text = 'a: 1 # one\nb: { x: 1 } # two\nc: 3\n';
  expect(patchYaml(text, read(text), { a: '1', z: { x: '1' }, c: '3' })).toBe(text.replace('b:', 'z:'));
});

test('a byte order mark and CRLF stay', () => {
  const windows = (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`;
  expect(edited(windows(TEXT), (list) => list[1].list.push('c'))).toBe(windows(`${TEXT}  - c\n`));
});

test('an alias is written out when only its anchor changes', () => {
  const text = 'a: &shared\n  - x\nb: *shared\n';
  expect(read(edited(text, (map) => map.a.push('y'), true)).b).toEqual(['x']);
});

test.each(['0123', '1.10', 'off', 'no', '12E3', '~', '', ' x ', '2027-01-02', '0x1F', '1_000'])(
  '%j is quoted for other readers',
  (text) => {
    expect(patchYaml('', undefined, { value: text })).toBe(`value: "${text}"\n`);
  },
);

test('a list is written as people write it, and brackets in a text stay', () => {
  const value = { tags: ['a', '[ b ]'], none: [], text: 'see [ c ]', row: { x: 'y', z: 'w' } };
  expect(patchYaml('', undefined, value)).toBe(
    'tags: [a, "[ b ]"]\nnone: []\ntext: see [ c ]\nrow: { x: "y", z: w }\n',
  );
  expect(patchYaml('{ a: b }', { a: 'b' }, { a: [['b'], { c: ['d'] }] })).toBe('{ a: [[b], { c: [d] }] }');
});

test('a list in brackets over several lines keeps its layout and its comments', () => {
  const text = 'rows: [ # loads\n  { i: 1 },  # light\n  # Worst case\n  { i: 2 }, # "full"\n  { i: 3 } # gone\n  ]\n';
  expect(edited(text, ({ rows }) => rows.splice(0, 3, { j: '0' }, rows[0], rows[1], { k: '4' }, { k: '5' }))).toContain(
    'rows: [ # loads\n  { j: 0 },\n  { i: 1 },  # light\n  # Worst case\n  { i: 2 }, # "full"\n  { k: 4 },',
  );
  expect(edited(text, ({ rows }) => rows.pop())).toBe(text.replace(/.*gone\n/, ''));
  expect(edited('a:\n  b: { c: d, # one\n    e: f }\n', ({ a }) => Object.assign(a.b, { g: 'h' }))).toContain(
    'c: d, # one\n',
  );
});

const scalar = fc.oneof(
  fc.constantFrom(
    'a',
    'b',
    '1',
    '0123',
    'x: y',
    '# no',
    '{p}',
    '- d',
    'two\nlines',
    'end\n',
    '',
    'a, b',
    '[',
    '[ a ]',
    "'",
  ),
  fc.string({ unit: 'grapheme', maxLength: 4 }),
);
const key = fc.constantFrom('name', 'a', 'b', 'c:d', 'e f');
const { tree } = fc.letrec((tie) => ({
  tree: fc.oneof(
    fc.array(tie('node'), { maxLength: 4 }),
    fc.dictionary(key, tie('node'), { maxKeys: 4, noNullPrototype: true }),
  ),
  node: fc.oneof({ maxDepth: 3 }, scalar, tie('tree')),
}));

/** `other` where the choices say so, and `value` elsewhere. */
function blend(value, other, choices) {
  if (typeof value !== 'object' || choices.next().value === 0) return choices.next().value < 2 ? other : value;
  const entries = Object.entries(value)
    .filter(() => choices.next().value > 0)
    .map(([name, item]) => [name, blend(item, other, choices)]);
  if (choices.next().value === 0) entries.reverse();
  if (choices.next().value < 2) entries.splice(choices.next().value, 0, ['added', other]);
  return Array.isArray(value) ? entries.map(([, item]) => item) : Object.fromEntries(entries);
}

test('whatever the layout and the edit, the patched text holds the new value', () => {
  const layout = fc.record({
    indent: fc.constantFrom(2, 4),
    flowLevel: fc.integer({ min: -1, max: 3 }),
    seqNoIndent: fc.boolean(),
    seqInlineFirst: fc.boolean(),
    lineWidth: fc.constantFrom(-1, 20),
  });
  return holds(
    fc.property(
      tree,
      fc.oneof(scalar, tree),
      layout,
      fc.infiniteStream(fc.nat(5)),
      (before, other, options, choices) => {
        const text = dump(before, { ...options, noRefs: true });
        const after = blend(before, other, choices);
        fc.pre(typeof after === 'object');
        expect(read(patchYaml(text, before, after))).toEqual(after);
      },
    ),
    3000,
  );
});
