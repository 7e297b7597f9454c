import { refuse } from '@benchchain/schema';
import { IMPORT_LIMITS } from './file.js';

/** An element of XML or HTML, named without its namespace prefix. */
export interface Element {
  name: string;
  attributes: Record<string, string>;
  content: (Element | string)[];
  line: number;
}

/** Each is given the elements of its name as they close. Those are then dropped, so a large file is never held whole. */
export type Takers = Record<string, (element: Element) => void>;

/** Builds elements from a parser's events. */
export class TreeBuilder {
  readonly root: Element = { name: '', attributes: {}, content: [], line: 1 };
  readonly #open = [this.root];
  readonly #takers: Map<string, Takers[string]>;

  constructor(
    private readonly subject: string,
    takers: Takers = {},
  ) {
    this.#takers = new Map(Object.entries(takers));
  }

  open(name: string, attributes: Record<string, string>, line = 1): void {
    if (
      this.#open.push({ name: name.slice(name.indexOf(':') + 1), attributes, content: [], line }) >
      IMPORT_LIMITS.xmlDepth
    ) {
      refuse('too-large', `${this.subject} is nested more than ${IMPORT_LIMITS.xmlDepth} levels deep at line ${line}.`);
    }
  }

  text(text: string): void {
    this.#open.at(-1)?.content.push(text);
  }

  close(): void {
    const element = this.#open.pop() as Element;
    const take = this.#takers.get(element.name);
    if (take) take(element);
    else this.#open.at(-1)?.content.push(element);
  }
}

export function children(parent: Element | undefined, name?: string): Element[] {
  const wanted = (node: Element | string): node is Element => typeof node !== 'string' && (!name || node.name === name);
  return parent?.content.filter(wanted) ?? [];
}

export function child(parent: Element | undefined, name: string): Element | undefined {
  return parent?.content.find((node): node is Element => typeof node !== 'string' && node.name === name);
}

export function textIn(element: Element | undefined): string {
  let text = '';
  for (const node of element?.content ?? []) text += typeof node === 'string' ? node : textIn(node);
  return text;
}
