import { addDecimal } from '@benchchain/schema';

interface Extreme {
  index: number;
  value: number;
}

/** Follows for how long readings have stayed within one band, at a cost that does not grow with that time. */
export class Calm {
  readonly #moments: number[] = [];
  /** The readings that no later one reaches, highest first; and the same of the negated readings. */
  readonly #extremes: [Extreme[], Extreme[]] = [[], []];
  #first = 0;

  constructor(private readonly band: number) {}

  /** Gives the time from the oldest reading of the present calm to this one. */
  add(reading: number, at: number): number {
    const index = this.#moments.push(at) - 1;
    for (const [side, extremes] of this.#extremes.entries()) {
      const value = side === 0 ? reading : -reading;
      const most = addDecimal(value, Math.abs(this.band));
      while (extremes[0] && extremes[0].value > most)
        this.#first = Math.max(this.#first, (extremes.shift() as Extreme).index + 1);
      while ((extremes.at(-1)?.value ?? Infinity) <= value) extremes.pop();
      extremes.push({ index, value });
    }
    return at - (this.#moments[this.#first] as number);
  }
}
