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
    const search = new Search(line);
    search.descend(this.#root, 0, 0);
    return search.found;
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

class Search {
  readonly found: Match[] = [];
  readonly #text: string;
  readonly #sliceAsTyped: ((start: number, end: number) => string) | undefined;
  /** Start and end of each parameter so far. */
  readonly #cuts = [0, 0, 0, 0];
  /** Places from which nothing matched. They keep a search from growing exponentially with the parameters. */
  #deadEnds: Map<Branch, Set<number>> | undefined;

  constructor(line: string) {
    const normal = isNormal(line);
    this.#text = normal ? line : normalise(line);
    this.#sliceAsTyped = normal ? undefined : slicerAsTyped(line);
  }

  /** Follows the text from `start`, with `depth` parameters behind it. */
  descend(from: Branch, start: number, depth: number): void {
    const text = this.#text;
    let node: Branch | undefined = from;
    let at = start;
    while (at < text.length) {
      if (node.afterParameter) this.#tryParameter(node.afterParameter, at, depth);
      node = node.next?.get(text.charCodeAt(at));
      if (!node) return;
      const { label } = node;
      if (label.length > 1 && text.slice(at, at + label.length) !== label) return;
      at += label.length;
    }
    if (node.steps) for (const step of node.steps) this.found.push({ step, values: this.#values(depth) });
  }

  #tryParameter(after: Branch, start: number, depth: number): void {
    const text = this.#text;
    if (text.charCodeAt(start) === SPACE || this.#deadEnds?.get(after)?.has(start)) return;
    const before = this.found.length;
    const open = after.next !== undefined || after.afterParameter !== undefined;
    for (let end = open ? start + 1 : text.length; end <= text.length && this.found.length < MOST_MATCHES; end++) {
      if (end < text.length && !after.afterParameter && !after.next?.has(text.charCodeAt(end))) continue;
      if (text.charCodeAt(end - 1) === SPACE) continue;
      this.#cuts[2 * depth] = start;
      this.#cuts[2 * depth + 1] = end;
      this.descend(after, end, depth + 1);
    }
    if (this.found.length > before || depth === 0) return;
    this.#deadEnds ??= new Map();
    this.#deadEnds.set(after, (this.#deadEnds.get(after) ?? new Set<number>()).add(start));
  }

  #values(depth: number): string[] {
    const values: string[] = [];
    for (let index = 0; index < 2 * depth; index += 2) {
      const start = this.#cuts[index] as number;
      const end = this.#cuts[index + 1] as number;
      values.push(this.#sliceAsTyped ? this.#sliceAsTyped(start, end) : this.#text.slice(start, end));
    }
    return values;
  }
}

/** Slices a line by positions in its normal form, so that a value keeps its own spaces and signs. */
function slicerAsTyped(line: string): (start: number, end: number) => string {
  const typed = line.normalize('NFC').trim();
  const positions = Array.from(typed.matchAll(/\s+|[^\s]/g), (match) => match.index);
  return (start, end) => typed.slice(positions[start], positions[end]);
}
