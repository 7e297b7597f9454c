import { isRecord } from '@benchchain/schema';
import type { Secret } from '../wiring/keys.js';

/** Hands secrets to a driver, and blanks them in whatever comes back. */
export class Secrets {
  readonly #spellings: string[] = [];

  read({ env }: Secret): string {
    const secret = process.env[env];
    if (!secret) throw new Error(`The environment variable ${env} is not set.`);
    // The last word of `Bearer abc` is as secret as the whole.
    for (const part of [secret, secret.trim().split(' ').at(-1) || secret]) {
      this.#spellings.push(part, encodeURIComponent(part), JSON.stringify(part).slice(1, -1));
    }
    return secret;
  }

  blank<T>(value: T): T {
    return this.#spellings.length === 0 ? value : (this.#blank(value) as T);
  }

  #blank(value: unknown): unknown {
    if (typeof value === 'string')
      return this.#spellings.reduce((text, word) => text.replaceAll(word, '[secret]'), value);
    if (Array.isArray(value)) return value.map((item) => this.#blank(item));
    if (!isRecord(value)) return value;
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [this.#blank(key), this.#blank(item)]));
  }
}
