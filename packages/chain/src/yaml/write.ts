import { isRecord } from '@benchchain/schema';
import { COLLECTION_STYLE, type Document, dump, type Node, visit } from './library.js';
import { type Outline, outline } from './outline.js';

const LONGEST_FLOW = 80;
const OPTIONS = { lineWidth: -1, noRefs: true, quoteStyle: 'double', flowBracketPadding: true } as const;

/** Block YAML without a final line end. Short collections of scalars go on one line, as people write them. */
export function writeBlock(value: unknown): string {
  const transform = (documents: Document[]): void =>
    visit(documents, (node, { depth }) => {
      if (depth > 0 && (node.kind === 'mapping' || node.kind === 'sequence') && fitsOneLine(node)) {
        node.style = COLLECTION_STYLE.FLOW;
      }
    });
  return tightLists(dump(withPlainScalars(value), { ...OPTIONS, transform })).replace(/\n(\.\.\.\n)?$/, '');
}

/** A value as it is written inside brackets or braces. */
export function writeFlow(value: unknown): string {
  return tightLists(dump([withPlainScalars(value)], { ...OPTIONS, flowLevel: 0 })).slice(1, -']\n'.length);
}

/** People write `{ a: 1 }` but `[a]`, and the library pads both or neither. Brackets inside a text are not touched. */
function tightLists(text: string): string {
  const root = text.includes('[ ') && outline(text);
  if (!root) return text;
  const gaps = paddingOf(root);
  return [-1, ...gaps].map((gap, index) => text.slice(gap + 1, gaps[index])).join('');
}

/** Where the spaces inside each pair of brackets are, in order. */
function paddingOf({ kind, flow, start, end, children }: Outline): number[] {
  const inner = children.flatMap(({ value }) => paddingOf(value));
  return kind === 'sequence' && flow && children.length > 0 ? [start + 1, ...inner, end - 2] : inner;
}

function fitsOneLine(node: Extract<Node, { kind: 'mapping' | 'sequence' }>): boolean {
  // A lone pair is a line of a test, and a name starts a definition: both read better as blocks.
  if (node.kind === 'mapping') {
    const first = node.items[0]?.key;
    if (node.items.length < 2 || (first?.kind === 'scalar' && first.value === 'name')) return false;
  }
  const children = node.kind === 'mapping' ? node.items.flatMap(({ key, value }) => [key, value]) : node.items;
  let width = 0;
  for (const child of children) {
    if (child.kind !== 'scalar' || child.value.includes('\n')) return false;
    width += child.value.length + 2;
  }
  return width <= LONGEST_FLOW;
}

/** Leaves `3.3` and `true` unquoted, while `0123` and `1.10` get the quotes that other YAML readers need. */
function withPlainScalars(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withPlainScalars);
  if (isRecord(value)) {
    const defined = Object.entries(value).filter(([, item]) => item !== undefined);
    return Object.fromEntries(defined.map(([key, item]) => [key, withPlainScalars(item)]));
  }
  if (value === 'true' || value === 'false') return value === 'true';
  return typeof value === 'string' && /^-?[\d.]+$/.test(value) && String(Number(value)) === value
    ? Number(value)
    : value;
}
