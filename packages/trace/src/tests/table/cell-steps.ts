import { isRecord, own } from '@benchchain/schema';
import { columnKey } from '../../files/column-names.js';
import { withoutHtml } from '../../files/markup.js';

/** One step of a manual test. */
export interface ManualStep {
  action: string;
  data: string;
  expected: string;
}

/** A dash before another number is a range, as in `3 - 5 V`. */
const ITEM = /^ {0,3}(?:step\s*)?(\d{1,3})(?:[.):](?!\d)|\s+-\s(?![-+]?\d)|(?<=step\s*\d+)\s)\s*(.*)$/i;
const NOTHING = /^(n\/?a|none|-+|–|—)$/i;

/** A cell's numbered items by their numbers. Text that has no numbering is item 0. */
export function itemsOf(cell: string): Map<number, string> {
  const items = new Map<number, string[]>();
  let number = 0;
  for (const line of linesOf(cell)) {
    const [, next, text = ''] = ITEM.exec(line) ?? [];
    // Numbers that fall back belong to a list within an item.
    if (Number(next) > number) {
      number = Number(next);
      items.set(number, [text]);
    } else if (!items.get(number)?.push(line)) items.set(number, [line]);
  }
  return new Map(
    Array.from(items, ([key, lines]): [number, string] => [key, unquoted(lines.join('\n').trim())]).filter(
      ([, text]) => text && !NOTHING.test(text),
    ),
  );
}

/** Also where the line breaks were lost, as in `1. Switch on 2. Wait`. */
function linesOf(cell: string): string[] {
  const parts = cell.includes('\n') ? [] : cell.split(/\s+(?=\d{1,2}[.)] \p{Lu})/u);
  return parts.length > 1 && parts.every((part, index) => Number(ITEM.exec(part)?.[1]) === index + 1)
    ? parts
    : cell.split('\n');
}

/** Qase puts each item in quotes, with escapes inside. */
function unquoted(text: string): string {
  if (!/^"(?:[^"\\]|\\.)*"$/.test(text)) return text;
  return text
    .slice(1, -1)
    .replace(/\\(["\\n])/g, (_, escaped: string) => (escaped === 'n' ? '\n' : escaped))
    .trim();
}

/** Pairs the items of a row's cells by number. An expected result that has none follows the last action. */
export function stepsOfCells({ action, data, expected }: ManualStep): ManualStep[] {
  const listed = xraySteps(action);
  if (listed) return [...listed, ...stepsOfCells({ action: '', data, expected })];
  const [actions, inputs, results] = [itemsOf(action), itemsOf(data), itemsOf(expected)];
  // Results that are only counted cannot be told to their steps, so none is checked before its time.
  const paired =
    results.size >= actions.size ||
    !results.has(1) ||
    !results.has(results.size) ||
    /^\d+\. ""/m.test(expected) ||
    /^1\. "/.test(expected);
  const numbers = [...new Set([...actions.keys(), ...inputs.keys(), ...(paired ? results.keys() : [])])].sort(
    (a, b) => a - b,
  );
  const steps = numbers.flatMap((number) => {
    const [step = '', ...inline] = (actions.get(number) ?? '').split(/^\s*Expected(?: Results?)?:/im);
    const own = [...inline, (paired && number > 0 && results.get(number)) || '']
      .map((text) => text.trim())
      .filter(Boolean);
    return { action: step.trim(), data: inputs.get(number) ?? '', expected: own.join('\n') };
  });
  const rest = [...results].filter(([number]) => !paired || number === 0);
  return [...steps, ...rest.map(([, text]) => ({ action: '', data: '', expected: text }))];
}

/** Jira's export gives Xray's steps as JSON in one cell. */
function xraySteps(cell: string): ManualStep[] | undefined {
  if (!/^\[\s*[{\]]/.test(cell)) return undefined;
  try {
    return (JSON.parse(cell) as unknown[]).filter(isRecord).map((step) => {
      const fields = Object.fromEntries(
        Object.entries(isRecord(step.fields) ? step.fields : step).map(([key, value]) => [columnKey(key), value]),
      );
      const field = (...keys: string[]): string =>
        withoutHtml(
          String(keys.map((key) => own(fields, key)).find((value) => typeof value === 'string') ?? '').trim(),
        );
      return { action: field('action', 'step'), data: field('data'), expected: field('expectedresult', 'result') };
    });
  } catch {
    return undefined;
  }
}
