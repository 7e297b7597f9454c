import type { Child, Outline } from './outline.js';

/** The new text of a child, and the old child that it continues. */
interface Item {
  written: string;
  old?: Child;
}

const commentIn = (line: string): string => /\s*#.*/.exec(line)?.[0] ?? '';

/**
 * The inside of brackets or braces that run over several lines: one item a line, each with the comments that stood
 * above and beside it. Undefined where they stand on one line.
 */
export function overLines(text: string, node: Outline, items: readonly Item[]): string | undefined {
  const { children } = node;
  const ends = [node.start + 1, ...children.map(({ value }) => value.end)];
  const gaps = ends.map((end, index) => text.slice(end, children[index]?.start ?? node.end - 1).split('\n'));
  const broken = gaps.find((lines) => lines.length > 1);
  if (!broken) return undefined;
  const indent = /^ */.exec(broken.at(-1) as string)?.[0] as string;
  const beside = (gap: number): string => commentIn(gaps[gap]?.[0] ?? '');
  const above = (gap: number): string[] => gaps[gap]?.slice(1).filter(commentIn) ?? [];
  const places = new Map<Child | undefined, number>(children.map((child, index) => [child, index]));
  const lines = items.flatMap(({ written, old }) => {
    const at = places.get(old);
    return at === undefined ? `${indent}${written},` : [...above(at), `${indent}${written},${beside(at + 1)}`];
  });
  const last = gaps.at(-1) as string[];
  return [beside(0), ...lines, ...above(children.length), last.length > 1 ? last.at(-1) : indent].join('\n');
}
