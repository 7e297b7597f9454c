import type { Collection, Workbench } from '@benchchain/operations';
import { didYouMean, hashOf, isoTime, quote, type Role, refuse } from '@benchchain/schema';

export interface TokenInfo {
  name: string;
  role: Role;
  /** It may start real runs over REST. */
  pipeline: boolean;
  issued_by: string;
  issued_at: string;
  expires_at: string;
  /** `copied`: it was issued for another folder, of which this one is a copy. */
  status: 'active' | 'expired' | 'copied';
}

type StoredToken = Omit<TokenInfo, 'status'> & { home: string };
type Grant = Pick<TokenInfo, 'name' | 'role' | 'pipeline' | 'issued_by'> & { days: number };

const DAY_MS = 86_400_000;

/** 256 random bits, after a prefix that secret scanners can look for. */
export function newSecret(prefix: string): string {
  return `${prefix}_${Buffer.from(crypto.getRandomValues(new Uint8Array(32))).toString('base64url')}`;
}

/** A workbench's tokens. Only their hashes are stored. */
export class Tokens {
  readonly #byHash: Collection<StoredToken>;

  /** `home` says where the store is, so that its tokens do not work in a copy of it. */
  constructor(
    private readonly workbench: Pick<Workbench, 'store' | 'clock'>,
    private readonly home: string,
  ) {
    this.#byHash = workbench.store.state.collection('tokens');
  }

  issue({ days, ...grant }: Grant): TokenInfo & { token: string } {
    // An assistant's changes are limited and await review. A pipeline's would be neither.
    if (grant.pipeline && grant.role === 'author')
      refuse('invalid', "A pipeline's token cannot change definitions.", 'Give it the role tester or viewer.');
    const { store, clock } = this.workbench;
    const token = newSecret('bct');
    const expires_at = new Date(clock.now() + days * DAY_MS).toISOString();
    const stored: StoredToken = { ...grant, issued_at: isoTime(clock), expires_at, home: this.home };
    store.state.transaction(() => {
      const [hash, namesake] = this.#named(grant.name) ?? [];
      if (namesake?.status === 'active')
        refuse('exists', `There is a token ${quote(grant.name)} already.`, 'Revoke it, or choose another name.');
      if (hash) this.#byHash.delete(hash);
      this.#byHash.put(hashOf(token), stored);
    });
    return { token, ...this.#describe(stored) };
  }

  find(token: string): TokenInfo | undefined {
    const stored = this.#byHash.get(hashOf(token));
    return stored && this.#describe(stored);
  }

  list(): TokenInfo[] {
    const tokens = Array.from(this.#byHash.scan(), ([, stored]) => this.#describe(stored));
    return tokens.sort((a, b) => a.name.localeCompare(b.name));
  }

  revoke(name: string): void {
    const [hash] = this.#named(name) ?? [];
    if (hash === undefined) {
      const names = this.list().map((token) => token.name);
      refuse('not-found', `There is no token ${quote(name)}.`, didYouMean(name, names, 'List the tokens.'));
    }
    this.#byHash.delete(hash);
  }

  #named(name: string): [hash: string, token: TokenInfo] | undefined {
    for (const [hash, stored] of this.#byHash.scan()) if (stored.name === name) return [hash, this.#describe(stored)];
    return undefined;
  }

  #describe({ home, ...token }: StoredToken): TokenInfo {
    const expired = Date.parse(token.expires_at) <= this.workbench.clock.now();
    return { ...token, status: home !== this.home ? 'copied' : expired ? 'expired' : 'active' };
  }
}
