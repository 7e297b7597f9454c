import { type Definition, KINDS, type Kind, type Procedure, sameData, TestCase, validate } from '@benchchain/schema';
import type { Document, Entry } from '../document.js';
import { endOfLine, type Outline, outline } from '../yaml/outline.js';
import { patchYaml } from '../yaml/patch.js';
import { readYaml } from '../yaml/read.js';

const LEAST_ITEMS = 50;
/** Unchanged items on either side, from which the patch learns the spacing. */
const MARGIN = 2;

/** Where the line of each item's dash starts, and where the last item ends. Empty for a list that is not in block form. */
const itemStarts = new WeakMap<Document, number[]>();

/**
 * Writes an edit to a few neighbours in a long list of cases or definitions by parsing only their lines, so that its
 * cost hardly depends on the size of the file. Undefined where the whole file has to be patched.
 */
export function renderWindow(original: Document, edited: Document): Document | undefined {
  const { list, schema } = KINDS[edited.role as Kind];
  const [before, after] = [itemsOf(original), itemsOf(edited)];
  if (before.length < LEAST_ITEMS || original.text.startsWith('\ufeff')) return undefined;
  if (!list && !sameData(headOf(original), headOf(edited))) return undefined;
  const shorter = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shorter && before[head] === after[head]) head++;
  while (head + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const [from, kept] = [Math.max(0, head - MARGIN), Math.max(0, tail - MARGIN)];
  const [to, wanted] = [before.length - kept, after.slice(from, after.length - kept)];
  const starts = from + kept > before.length / 2 ? startsOf(original, list) : [];
  const [start, end] = [starts[from], starts[to]];
  if (start === undefined || end === undefined) return undefined;

  const old = original.text.slice(start, end);
  // An anchor or an alias ties these lines to others.
  if (/[\s,[{][&*]\S/.test(old)) return undefined;
  const patched = patchYaml(old, before.slice(from, to), wanted);
  const yaml = readYaml(patched);
  const read =
    yaml.ok && Array.isArray(yaml.value)
      ? yaml.value.map((item) => validate<Definition>(list ? schema : TestCase, item))
      : [];
  const items = read.flatMap((item) => (item.ok ? [item.value] : []));
  if (!sameData(items, wanted) || patched.indexOf('-') !== old.indexOf('-')) return undefined;

  const all = [...before.slice(0, from), ...items, ...before.slice(to)];
  const document = {
    ...edited,
    text: original.text.slice(0, start) + patched + original.text.slice(end),
    entries: entriesOf(original, edited, all),
  };
  const inside = dashLines(patched, outline(patched)).map((at) => start + at);
  itemStarts.set(document, [
    ...starts.slice(0, from),
    ...inside,
    ...starts.slice(to).map((at) => at + patched.length - old.length),
  ]);
  return document;
}

function itemsOf({ role, entries }: Document): readonly Definition[] {
  if (KINDS[role as Kind].list) return entries.map(({ definition }) => definition);
  return (entries[0]?.definition as Procedure | undefined)?.cases ?? [];
}

function headOf({ entries }: Document): object {
  return { ...entries[0]?.definition, cases: undefined };
}

/** Entries that are as they were stay the same objects, so that the model need not index them again. */
function entriesOf(original: Document, { role, path: file }: Document, items: Definition[]): Entry[] {
  const kind = role as Kind;
  if (!KINDS[kind].list) return [{ kind, file, definition: { ...headOf(original), cases: items } as Procedure }];
  return items.map((definition, index) => {
    const old = original.entries[index];
    return old?.definition === definition && old.file === file ? old : { kind, file, definition, index };
  });
}

function startsOf(document: Document, list: boolean): number[] {
  let starts = itemStarts.get(document);
  if (!starts) {
    const { text } = document;
    const root = outline(text);
    const items = list ? root : root?.children.find(({ key }) => key === 'cases')?.value;
    starts =
      items?.kind === 'sequence' && !items.flow
        ? [...dashLines(text, items), Math.min(text.length, endOfLine(text, items.end) + 1)]
        : [];
    itemStarts.set(document, starts);
  }
  return starts;
}

function dashLines(text: string, items: Outline | undefined): number[] {
  return items?.children.map(({ start }) => text.lastIndexOf('\n', start) + 1) ?? [];
}
