import type { Value } from '@benchchain/schema';

export const REDACTED = '[redacted]';

/** Striking out a shorter text wherever it occurs would garble the rest, and so give it away. */
const SHORTEST = 4;

/** Strikes known secrets out of text that only quotes them, such as a device's echo. */
export class Secrets {
  readonly #texts = new Set<string>();
  /** The lengths of the secrets that begin with these letters, longest first. */
  readonly #lengths = new Map<string, number[]>();

  add(value: Value | null | undefined): void {
    if (value === null || value === undefined || typeof value === 'boolean') return;
    if (typeof value === 'object') for (const inner of Object.values(value)) this.add(inner);
    else if (String(value).length >= SHORTEST) {
      // Messages quote text as JSON does.
      for (const text of [String(value), JSON.stringify(String(value)).slice(1, -1)]) {
        const start = text.slice(0, SHORTEST);
        const lengths = new Set(this.#lengths.get(start)).add(text.length);
        this.#lengths.set(
          start,
          [...lengths].sort((a, b) => b - a),
        );
        this.#texts.add(text);
      }
    }
  }

  /** It costs as much as the text is long, however many secrets a run has read. */
  strike<T extends string | undefined>(text: T): T {
    if (text === undefined || this.#texts.size === 0) return text;
    let [shown, from] = ['', 0];
    for (let at = 0; at <= text.length - SHORTEST; at = Math.max(at + 1, from)) {
      const length = this.#lengths
        .get(text.slice(at, at + SHORTEST))
        ?.find(
          (length) =>
            at + length <= text.length &&
            this.#texts.has(text.slice(at, at + length)) &&
            !isPartOfNumber(text, at, at + length),
        );
      if (length) [shown, from] = [shown + text.slice(from, at) + REDACTED, at + length];
    }
    return (shown + text.slice(from)) as T;
  }

  /** The same, through all the text in a piece of data. */
  strikeIn<T>(data: T): T {
    if (typeof data === 'string') return this.strike(data);
    if (typeof data !== 'object' || data === null) return data;
    if (Array.isArray(data)) return data.map((item) => this.strikeIn(item)) as T;
    return Object.fromEntries(Object.entries(data).map(([key, item]) => [key, this.strikeIn(item)])) as T;
  }
}

/** A number is not struck out of a longer one. */
function isPartOfNumber(text: string, start: number, end: number): boolean {
  return (
    /^[\d.-]+$/.test(text.slice(start, end)) && (/[\d.]/.test(text.charAt(start - 1)) || /\d/.test(text.charAt(end)))
  );
}
