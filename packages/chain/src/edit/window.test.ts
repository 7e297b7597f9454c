import fc from 'fast-check';
import { expect, test } from 'vitest';
import { holds } from '../../../../test/support/property.js';
import { loadDocument } from '../document.js';
import { patchYaml } from '../yaml/patch.js';
import { renderWindow } from './window.js';

const item = (number) =>
  [
    `  # Case ${number}.\n  - name: C${number} # short\n    steps:\n      - check: a\n\n`,
    `  - { name: C${number}, steps: [] }\n\n`,
    `  - name: C${number}\n    steps: []\n    description: |\n      Two\n      lines\n\n`,
  ][number % 3];
const TEXT = `name: P\ncases:\n${Array.from({ length: 80 }, (_, number) => item(number)).join('')}tags: [last]\n`;

const EDITS = [
  (cases, at) => cases.toSpliced(at, 1),
  (cases, at, turn) => cases.toSpliced(at, 0, { name: `New ${turn}`, steps: [{ check: 'x: y' }] }),
  (cases, at, turn) => cases.map((old, index) => (index === at ? { ...old, description: `a\n${turn}` } : old)),
];

const editedTo = (document, definition) => ({ ...document, entries: [{ ...document.entries[0], definition }] });

test('patching a window gives what patching the whole file gives, edit after edit', () => {
  const edit = fc.tuple(fc.constantFrom(...EDITS), fc.oneof(fc.nat(80), fc.constantFrom(0, 79, 80)));
  holds(
    fc.property(fc.array(edit, { minLength: 1, maxLength: 5 }), fc.constantFrom('\n', '\r\n'), (edits, end) => {
      let document = loadDocument('procedures/p.yaml', 'procedure', TEXT.replaceAll('\n', end));
      for (const [turn, [change, at]] of edits.entries()) {
        const before = document.entries[0].definition;
        const after = {
          ...before,
          cases: change(before.cases, Math.min(at, before.cases.length - (change === EDITS[1] ? 0 : 1)), turn),
        };
        const whole = patchYaml(document.text, before, after);
        document = renderWindow(document, editedTo(document, after));
        expect(document.text).toBe(whole);
        expect(document.entries).toEqual(loadDocument(document.path, 'procedure', whole).entries);
      }
    }),
    60,
  );
});

test('lines that hold an anchor are left to the whole file', () => {
  const text = TEXT.replace('name: C1, steps: []', 'name: C1, steps: &none []').replace(
    'name: C70, steps: []',
    'name: C70, steps: *none',
  );
  const document = loadDocument('procedures/p.yaml', 'procedure', text);
  const { definition } = document.entries[0];
  const cases = definition.cases.with(1, { name: 'C1', steps: [{ check: 'a' }] });
  expect(renderWindow(document, editedTo(document, { ...definition, cases }))).toBeUndefined();
});
