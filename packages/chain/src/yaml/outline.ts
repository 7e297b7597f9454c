import type { Path } from '@benchchain/schema';
import { COLLECTION_STYLE, EVENT_ID, getScalarValue, parseEvents, SCALAR_STYLE, type ScalarEvent } from './library.js';

/** Where a YAML node stands in its text. */
export interface Outline {
  /** `opaque` is a scalar that cannot be replaced in place: an empty one, or a block of lines. */
  kind: 'scalar' | 'opaque' | 'alias' | 'mapping' | 'sequence';
  start: number;
  end: number;
  flow: boolean;
  holdsAlias: boolean;
  children: Child[];
}

/** A pair of a mapping, from its key on, or an item of a sequence, from its dash on. */
export interface Child {
  start: number;
  key?: string;
  keyEnd: number;
  value: Outline;
}

const NO_CHILDREN: Child[] = [];

/** Outlines a text that is known to be valid YAML. */
export function outline(text: string): Outline | undefined {
  const events = parseEvents(text, {});
  let next = 1;

  const leaf = (kind: Outline['kind'], start: number, end: number): Outline => {
    return { kind, start, end, flow: false, holdsAlias: kind === 'alias', children: NO_CHILDREN };
  };

  const scalar = (event: ScalarEvent, from: number): Outline => {
    if (event.valueStart < 0) return leaf('opaque', from, from);
    if (event.style === SCALAR_STYLE.PLAIN) return leaf('scalar', event.valueStart, event.valueEnd);
    if (event.style === SCALAR_STYLE.SINGLE_QUOTED || event.style === SCALAR_STYLE.DOUBLE_QUOTED) {
      return leaf('scalar', event.valueStart - 1, event.valueEnd + 1);
    }
    return leaf('opaque', from, from + text.slice(from, event.valueEnd).trimEnd().length);
  };

  const node = (from: number): Outline | undefined => {
    const event = events[next++];
    if (event?.type === EVENT_ID.SCALAR) return scalar(event, from);
    if (event?.type === EVENT_ID.ALIAS) return leaf('alias', event.anchorStart - 1, event.anchorEnd);
    if (event?.type !== EVENT_ID.MAPPING && event?.type !== EVENT_ID.SEQUENCE) return undefined;
    const kind = event.type === EVENT_ID.MAPPING ? 'mapping' : 'sequence';
    const flow = event.style === COLLECTION_STYLE.FLOW;
    const children: Child[] = [];
    let end = event.start;
    for (let first = events[next]; first && first.type !== EVENT_ID.POP; first = events[next]) {
      const dash = kind === 'sequence' && !flow ? find(text, '-', end) : undefined;
      const head = node(dash === undefined ? end : dash + 1) as Outline;
      const value = kind === 'mapping' ? (node(head.end) as Outline) : head;
      const key = kind === 'mapping' && first.type === EVENT_ID.SCALAR ? getScalarValue(text, first) : undefined;
      children.push({ start: dash ?? head.start, key, keyEnd: head.end, value });
      end = value.end;
    }
    next++;
    if (flow && /[[{]/.test(text.charAt(event.start))) end = find(text, kind === 'mapping' ? '}' : ']', end) + 1;
    const holdsAlias = children.some((child) => child.value.holdsAlias);
    return { kind, start: event.start, end, flow, holdsAlias, children };
  };

  return node(0);
}

/** The next `mark` outside comments, in a stretch that holds no scalar. */
function find(text: string, mark: string, from: number): number {
  let at = from;
  while (at < text.length && text[at] !== mark) at = text[at] === '#' ? endOfLine(text, at) : at + 1;
  return at;
}

export function endOfLine(text: string, from: number): number {
  const end = text.indexOf('\n', from);
  return end < 0 ? text.length : end;
}

/** Gives the line, counted from 1, on which a path stands, or else that of the nearest thing around it. */
export function lineFinder(text: string): (path: Path) => number {
  const root = outline(text);
  const lineStarts = [0];
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) lineStarts.push(at + 1);
  return (path) => {
    let node = root;
    let offset = root?.start ?? 0;
    for (const step of path) {
      const child = typeof step === 'number' ? node?.children[step] : node?.children.find(({ key }) => key === step);
      if (!child) break;
      [node, offset] = [child.value, child.start];
    }
    let [low, high] = [0, lineStarts.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((lineStarts[middle] as number) <= offset) low = middle + 1;
      else high = middle;
    }
    return low;
  };
}
