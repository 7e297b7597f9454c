import type { Value } from '@benchchain/schema';

export const REDACTED = '[redacted]';

/** Striking out a shorter text wherever it occurs would garble the rest, and so give it away. */
const SHORTEST = 4;

/** Strikes known secrets out of text that only quotes them, such as a device's echo. */
export class Secrets {
  readonly #texts = new Set<string>();
  #pattern: RegExp | undefined;

  add(value: Value | null | undefined): void {
    if (value === null || value === undefined || typeof value === 'boolean') return;
    if (typeof value === 'object') for (const inner of Object.values(value)) this.add(inner);
    else if (String(value).length >= SHORTEST) {
      // Messages quote text as JSON does.
      this.#texts.add(String(value)).add(JSON.stringify(String(value)).slice(1, -1));
      this.#pattern = undefined;
    }
  }

  strike<T extends string | undefined>(text: T): T {
    if (text === undefined || this.#texts.size === 0) return text;
    const longestFirst = (): string[] => [...this.#texts].sort((a, b) => b.length - a.length);
    this.#pattern ??= new RegExp(longestFirst().map(patternOf).join('|'), 'g');
    return text.replace(this.#pattern, REDACTED) as T;
  }

  /** The same, through all the text in a piece of data. */
  strikeIn<T>(data: T): T {
    if (typeof data === 'string') return this.strike(data);
    if (typeof data !== 'object' || data === null) return data;
    if (Array.isArray(data)) return data.map((item) => this.strikeIn(item)) as T;
    return Object.fromEntries(Object.entries(data).map(([key, item]) => [key, this.strikeIn(item)])) as T;
  }
}

function patternOf(text: string): string {
  const literal = text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  // A number is not struck out of a longer one.
  return /^[\d.-]+$/.test(text) ? `(?<![\\d.])${literal}(?!\\d)` : literal;
}
