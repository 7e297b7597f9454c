import { type Subject, subjectKey } from './edit/change.js';
import type { Rename } from './former-names.js';

/** A span of ISO times that includes both its ends. */
export interface Period {
  since: string;
  until: string;
}

export const ALL_TIME: Period = { since: '0', until: '9' };

/** Ties the names in past records to today's, in both directions. A look-up costs as much as that subject's renames. */
export class Names {
  readonly #from = new Map<string, Rename[]>();
  readonly #to = new Map<string, Rename[]>();
  readonly #times: string[];

  /** `renames` are in time order. */
  constructor(renames: readonly Rename[]) {
    this.#times = [...new Set(renames.map(({ at }) => at))];
    for (const rename of renames) {
      for (const [index, subject] of [[this.#from, rename.from] as const, [this.#to, rename.to] as const])
        index.set(subjectKey(subject), [...(index.get(subjectKey(subject)) ?? []), rename]);
    }
  }

  /** Today's name of what was called so at a time. */
  current(kind: Subject['kind'], name: string, at: string): string {
    return this.follow({ kind, name }, at).name;
  }

  currentCase(
    { procedure, name }: { procedure: string; name: string },
    at: string,
  ): { procedure: string; name: string } {
    const current = this.follow({ kind: 'case', procedure, name }, at);
    return { procedure: current.procedure ?? procedure, name: current.name };
  }

  /** Equal for two times between which nothing was renamed. */
  era(at: string): number {
    return this.#times.findLastIndex((renamed) => renamed < at);
  }

  /** Each name that a subject has had, with the time for which it was its own. Newest first. */
  former(subject: Subject): (Subject & Period)[] {
    const spans: (Subject & Period)[] = [];
    for (let current = subject, until = ALL_TIME.until; ; ) {
      const last = (index: Map<string, Rename[]>): Rename | undefined =>
        this.#about(index, current).findLast(({ at }) => at < until);
      const [taken, vacated] = [last(this.#to), last(this.#from)];
      // Before something else gave the name up, runs under it were of that other thing.
      if (!taken || (vacated && vacated.at > taken.at))
        return [...spans, { ...current, since: vacated?.at ?? ALL_TIME.since, until }];
      spans.push({ ...current, since: taken.at, until });
      current = moved(current, taken.from);
      until = taken.at;
    }
  }

  /** What a subject, as it was named at a time, is named now. A name that was reused since is not confused with it. */
  follow(subject: Subject, since: string): Subject {
    if (this.#from.size === 0) return subject;
    let current = subject;
    for (let next = this.#about(this.#from, current).find(({ at }) => at >= since); next; ) {
      const { at: renamed, to } = next;
      current = moved(current, to);
      next = this.#about(this.#from, current).find(({ at }) => at > renamed);
    }
    return current;
  }

  /** The renames of a subject and of its procedure. Where both happened at once, its own says all. */
  #about(index: Map<string, Rename[]>, subject: Subject): Rename[] {
    const own = index.get(subjectKey(subject)) ?? [];
    const home = subject.procedure && index.get(subjectKey({ kind: 'procedure', name: subject.procedure }));
    if (!home) return own;
    const others = home.filter(({ at }) => !own.some((rename) => rename.at === at));
    return [...own, ...others].sort((a, b) => a.at.localeCompare(b.at));
  }
}

function moved(subject: Subject, other: Subject): Subject {
  return other.kind === subject.kind ? other : { ...subject, procedure: other.name };
}
