import { isMistake, knownUnit, parseQuantity, quote } from '@benchchain/schema';
import { fault, LineFault } from './fault.js';

export interface Token {
  /** `name` is written in backticks, and so is never a keyword or a variable. */
  kind: 'word' | 'name' | 'number' | 'text' | 'symbol';
  /** Without its quotes. */
  text: string;
  start: number;
  end: number;
}

/** Words that can follow a value, and so can be neither a unit nor a bare name. */
const KEYWORDS: ReadonlySet<string> = new Set(
  'and as between contains every false for from in is matches not of or over readings step timeout times to true until where with within'.split(
    ' ',
  ),
);

const WORD = String.raw`[\p{L}_°%℃][\p{L}\p{M}\p{N}_.]*`;
const PLAIN_NAME = /^[\p{L}_][\p{L}\p{M}\p{N}_.]*$/u;
const TOKEN = new RegExp(
  String.raw`\s*(?:#.*|(?<number>0x[\da-fA-F]+|0b[01]+|(?:\d+(?:\.\d+)?|\.\d+)(?:[eE][+-]?\d+)?)|(?<word>${WORD})|` +
    String.raw`\x60(?<name>[^\x60]+)\x60|"(?<text>(?:[^"\\]|\\.)*)"|(?<symbol>[<>=!]=|\S))`,
  'suy',
);
const TYPOGRAPHY: Record<string, string> = { '==': '=', '−': '-', '×': '*', '≥': '>=', '≤': '<=', '≠': '!=' };

/** Takes any line apart; what makes no sense is left to the parser, as a symbol. */
function tokenize(line: string): Token[] {
  const tokens: Token[] = [];
  TOKEN.lastIndex = 0;
  for (let match = TOKEN.exec(line); match; match = TOKEN.exec(line)) {
    const [kind, written] = Object.entries(match.groups ?? {}).find(([, group]) => group !== undefined) ?? [];
    if (written === undefined) break;
    // Only \" is an escape, so that a regular expression is written as it is everywhere else.
    const text = kind === 'text' ? written.replace(/\\(.)/gs, (pair, next) => (next === '"' ? next : pair)) : written;
    const end = TOKEN.lastIndex;
    const start = end - match[0].trimStart().length;
    tokens.push({
      kind: kind as Token['kind'],
      text: kind === 'symbol' ? (TYPOGRAPHY[text] ?? text) : text,
      start,
      end,
    });
  }
  return tokens;
}

export function isPlainName(name: string): boolean {
  return PLAIN_NAME.test(name) && !KEYWORDS.has(name);
}

/** Reads through the tokens of one line. */
export class Cursor {
  readonly tokens: Token[];
  /** How the line should have been written. */
  usage = 'list_blocks shows how each block is written.';
  /** Where only whole numbers can stand, as in `bits(x,0,3)`, a comma is no decimal one. */
  wholeNumbers = false;
  #position = 0;

  constructor(readonly source: string) {
    this.tokens = tokenize(source);
  }

  peek(ahead = 0): Token | undefined {
    return this.tokens[this.#position + ahead];
  }

  next(): Token {
    return this.tokens[this.#position++] as Token;
  }

  /** The line from an offset to the last token that was read. */
  since(start: number): string {
    return this.source.slice(start, this.tokens[this.#position - 1]?.end);
  }

  sees(text: string, ahead = 0): boolean {
    const token = this.peek(ahead);
    return token?.text === text && (token.kind === 'word' || token.kind === 'symbol');
  }

  take(text: string): boolean {
    return this.sees(text) && Boolean(this.next());
  }

  expect(...texts: string[]): void {
    for (const text of texts) if (!this.take(text)) this.unexpected(quote(text));
  }

  name(what: string): Token {
    const token = this.peek();
    return token?.kind === 'name' || (token?.kind === 'word' && isPlainName(token.text))
      ? this.next()
      : this.unexpected(what);
  }

  text(): Token {
    return this.peek()?.kind === 'text' ? this.next() : this.unexpected('text in straight double quotes');
  }

  number(): number {
    const { text, start } = this.next();
    const [comma] = /^\d+,\d+/.exec(this.source.slice(start)) ?? [];
    if (comma && !this.wholeNumbers) {
      const fix = 'Write a decimal point or, in a list, a space after the comma.';
      fault('decimal-comma', `${quote(comma)} has a comma where a number is needed.`, fix);
    }
    const quantity = parseQuantity(text);
    if (isMistake(quantity)) throw new LineFault(quantity);
    return quantity.value;
  }

  /** A unit such as `mV` or, written without spaces, `mV/us`. */
  unit(): string | undefined {
    const [over, slash, under] = [this.peek(), this.peek(1), this.peek(2)];
    if (over?.kind !== 'word' || KEYWORDS.has(over.text)) return undefined;
    const isRatio = slash?.text === '/' && under?.start === over.end + 1 && knownUnit(under.text) !== undefined;
    this.#position += isRatio ? 3 : 1;
    return this.since(over.start);
  }

  finish(): void {
    if (this.peek()) this.unexpected('the end of the line');
  }

  unexpected(wanted: string): never {
    const token = this.peek();
    const found = token ? `found ${quote(this.source.slice(token.start, token.end))}` : 'the line ends';
    return fault('block-syntax', `Expected ${wanted}, but ${found}.`, this.usage);
  }
}
