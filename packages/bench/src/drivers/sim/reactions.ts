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
  readonly #byCause = new Map<string, { target: string; reaction: Reaction }[]>();
  readonly #effects = new Map<string, Effect[]>();

  constructor(channels: readonly Channel<SimRow>[]) {
    for (const { point, row } of channels) {
      for (const reaction of row.when ?? []) {
        this.#byCause.set(reaction.point, [
          ...(this.#byCause.get(reaction.point) ?? []),
          { target: point.name, reaction },
        ]);
      }
    }
  }

  /** A cause that ends before its delay has passed has no effect, as with a debounced input. */
  trigger(cause: ResolvedPoint, value: Value | undefined, now: number): void {
    for (const { target, reaction } of this.#byCause.get(cause.name) ?? []) {
      const effects = this.#effects.get(target) ?? [];
      const pending = effects.findIndex((effect) => effect.reaction === reaction && effect.at > now);
      const holds = applies(reaction, cause, value);
      if (!holds && pending >= 0) effects.splice(pending, 1);
      if (holds && pending < 0) effects.push({ at: now + reaction.after, reaction });
      // Of the past, only what came last can still matter.
      const last = this.due(effects, now).at(-1)?.at ?? 0;
      this.#effects.set(
        target,
        effects.filter(({ at }) => at >= last),
      );
    }
  }

  /** The effects on a point up to now, the latest last. */
  of(target: string, now: number): Effect[] {
    return this.due(this.#effects.get(target) ?? [], now);
  }

  private due(effects: readonly Effect[], now: number): Effect[] {
    return effects.filter(({ at }) => at <= now).sort((a, b) => a.at - b.at);
  }
}

function applies({ is, above, below }: Reaction, { type, unit }: ResolvedPoint, value: Value | undefined): boolean {
  return (
    (is === undefined || toValue(type, is, []) === value) &&
    (above === undefined || Number(value) > Number(parseNumberIn(above, unit))) &&
    (below === undefined || Number(value) < Number(parseNumberIn(below, unit)))
  );
}
