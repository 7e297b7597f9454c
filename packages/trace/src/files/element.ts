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
  /** How many elements are in memory, now and before each open one. */
  #held = 0;
  readonly #heldBefore: number[] = [];
  readonly #takers: Map<string, Takers[string]>;

  constructor(
    private readonly subject: string,
    takers: Takers = {},
  ) {
    this.#takers = new Map(Object.entries(takers));
  }

  open(name: string, attributes: Record<string, string>, line = 1): void {
    this.#open.push({ name: name.slice(name.indexOf(':') + 1), attributes, content: [], line });
    this.#heldBefore.push(this.#held++);
    const { xmlDepth, xmlNodes } = IMPORT_LIMITS;
    if (this.#open.length > xmlDepth)
      refuse('too-large', `${this.subject} is nested more than ${xmlDepth} levels deep at line ${line}.`);
    if (this.#held > xmlNodes)
      refuse(
        'too-large',
        `${this.subject} is past the limit of ${xmlNodes} elements at line ${line}.`,
        'Export it in parts.',
      );
  }

  text(text: string): void {
    this.#open.at(-1)?.content.push(text);
  }

  close(): void {
    const element = this.#open.pop() as Element;
    const heldBefore = this.#heldBefore.pop() as number;
    const take = this.#takers.get(element.name);
    if (!take) return void this.#open.at(-1)?.content.push(element);
    take(element);
    this.#held = heldBefore;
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
