import type { Step } from '@benchchain/schema';
import { isNormal, normalise, parseTemplate } from './template.js';

export interface Match {
  step: Step;
  /** The parameters' values, in the sentence's order and as typed. */
  values: string[];
}

/** A node of a radix tree over the sentences' literal text, with one more kind of edge for a parameter. */
interface Branch {
  label: string;
  next: Map<number, Branch> | undefined;
  afterParameter: Branch | undefined;
  steps: Step[] | undefined;
}

interface Search {
  text: string;
  /** Start and end of each parameter so far. */
  cuts: number[];
  found: { step: Step; cuts: number[] }[];
  /** Places from which nothing matched. They keep a search from growing exponentially with the parameters. */
  deadEnds: Map<Branch, Set<number>> | undefined;
}

const SPACE = 32;
const MOST_MATCHES = 4;

function branch(label: string): Branch {
  return { label, next: undefined, afterParameter: undefined, steps: undefined };
}

/** Finds the steps that a line matches, at a cost that depends on the line and not on how many steps there are. */
export class Matcher {
  readonly #root = branch('');

  constructor(steps: Iterable<Step> = []) {
    for (const step of steps) this.add(step);
  }

  add(step: Step): void {
    const end = this.#endOf(step);
    end.steps = [...(end.steps ?? []), step];
  }

  remove(step: Step): void {
    const { steps = [] } = this.#endOf(step);
    if (steps.includes(step)) steps.splice(steps.indexOf(step), 1);
  }

  /** Every way to read the line, up to a few. More than one is an ambiguity, also where they are of one step. */
  match(line: string): Match[] {
    const normal = isNormal(line);
    const search: Search = { text: normal ? line : normalise(line), cuts: [], found: [], deadEnds: undefined };
    descend(this.#root, 0, search);
    const slice = normal ? undefined : slicerAsTyped(line);
    return search.found.map(({ step, cuts }) => {
      const values: string[] = [];
      for (let index = 0; index < cuts.length; index += 2) {
        const start = cuts[index] as number;
        const end = cuts[index + 1] as number;
        values.push(slice ? slice(start, end) : line.slice(start, end));
      }
      return { step, values };
    });
  }

  #endOf(step: Step): Branch {
    let node = this.#root;
    parseTemplate(step.sentence).literals.forEach((literal, index) => {
      if (index > 0) node = node.afterParameter ??= branch('');
      node = grow(node, literal);
    });
    return node;
  }
}

function grow(from: Branch, literal: string): Branch {
  let node = from;
  for (let at = 0; at < literal.length; ) {
    node.next ??= new Map();
    const first = literal.charCodeAt(at);
    let child = node.next.get(first) ?? branch(literal.slice(at));
    let shared = 0;
    while (shared < child.label.length && child.label[shared] === literal[at + shared]) shared++;
    if (shared < child.label.length) {
      const fork = branch(child.label.slice(0, shared));
      child.label = child.label.slice(shared);
      fork.next = new Map([[child.label.charCodeAt(0), child]]);
      child = fork;
    }
    node.next.set(first, child);
    node = child;
    at += shared;
  }
  return node;
}

function descend(from: Branch, start: number, search: Search): void {
  const { text } = search;
  let node: Branch | undefined = from;
  for (let at = start; node; at += node.label.length) {
    if (at === text.length) {
      for (const step of node.steps ?? []) search.found.push({ step, cuts: search.cuts.slice() });
      return;
    }
    if (node.afterParameter) tryParameter(node.afterParameter, at, search);
    node = node.next?.get(text.charCodeAt(at));
    if (!node || !text.startsWith(node.label, at)) return;
  }
}

function tryParameter(after: Branch, start: number, search: Search): void {
  const { text, cuts, found } = search;
  if (text.charCodeAt(start) === SPACE || search.deadEnds?.get(after)?.has(start)) return;
  const before = found.length;
  const open = after.next !== undefined || after.afterParameter !== undefined;
  for (let end = open ? start + 1 : text.length; end <= text.length && found.length < MOST_MATCHES; end++) {
    if (end < text.length && !after.afterParameter && !after.next?.has(text.charCodeAt(end))) continue;
    if (text.charCodeAt(end - 1) === SPACE) continue;
    cuts.push(start, end);
    descend(after, end, search);
    cuts.length -= 2;
  }
  if (found.length > before || cuts.length < 2) return;
  search.deadEnds ??= new Map();
  search.deadEnds.set(after, (search.deadEnds.get(after) ?? new Set<number>()).add(start));
}

/** Slices a line by positions in its normal form, so that a value keeps its own spaces and signs. */
function slicerAsTyped(line: string): (start: number, end: number) => string {
  const typed = line.normalize('NFC').trim();
  const positions = Array.from(typed.matchAll(/\s+|[^\s]/g), (match) => match.index);
  return (start, end) => typed.slice(positions[start], positions[end]);
}
