import type { ResolvedPoint } from '@benchchain/chain';
import { parseNumberIn, toValue, type Value } from '@benchchain/schema';
import type { Channel } from '../../driver.js';
import type { Reaction, SimRow } from './row.js';

export interface Effect {
  at: number;
  reaction: Reaction;
}

/** What the rows' `when` entries have set going. */
export class Reactions {
  readonly #byCause = new Map<string, Channel<SimRow>[]>();
  readonly #effects = new Map<string, Effect[]>();

  constructor(channels: readonly Channel<SimRow>[]) {
    for (const channel of channels) {
      for (const cause of new Set(channel.row.when?.map(({ point }) => point))) {
        const affected = this.#byCause.get(cause) ?? [];
        this.#byCause.set(cause, affected);
        affected.push(channel);
      }
    }
  }

  /** A cause that ends before its delay has passed has no effect, as with a debounced input. */
  trigger(cause: ResolvedPoint, value: Value | undefined, now: number): void {
    for (const {
      point,
      row: { when = [] },
    } of this.#byCause.get(cause.name) ?? []) {
      // Of the past, only what came last can still matter.
      const latest = this.of(point.name, now).at(-1);
      const pending = this.#effects.get(point.name)?.filter(({ at }) => at > now) ?? [];
      const coming = when.flatMap((reaction, index) => {
        const begun = pending.filter((effect) => effect.reaction === reaction);
        if (reaction.point !== cause.name) return begun;
        if (!applies(reaction, cause, value) || (reaction.next && latest?.reaction !== when[index - 1])) return [];
        return begun[0] ?? { at: now + reaction.after, reaction };
      });
      this.#effects.set(point.name, latest ? [latest, ...coming] : coming);
    }
  }

  /** The effects on a point up to now, the latest last. */
  of(target: string, now: number): Effect[] {
    return (this.#effects.get(target) ?? []).filter(({ at }) => at <= now).sort((a, b) => a.at - b.at);
  }
}

function applies({ is, above, below }: Reaction, { type, unit }: ResolvedPoint, value: Value | undefined): boolean {
  return (
    (is === undefined || toValue(type, is, []) === value) &&
    (above === undefined || Number(value) > Number(parseNumberIn(above, unit))) &&
    (below === undefined || Number(value) < Number(parseNumberIn(below, unit)))
  );
}
