import type { Bounds, Value } from '@benchchain/schema';

/** A point that was set, with its value and unit. */
export type Setting = [point: string, value: Value, unit?: string];

/** Where in a test a reading is taken. It survives new limits, new wording and other lines moving. */
export interface Place {
  /** What earlier steps had set when it was taken. */
  condition: Setting[];
  judged: boolean;
  /** Tells apart the different checks of one point under one condition, counted from 0. */
  ordinal: number;
}

/** One check in one row of a test case, as it was in some run. */
export interface Check extends Place {
  procedure: string;
  /** Null in a procedure's own preparation and clean-up. */
  case: string | null;
  row: number | null;
  step: string;
  sentence: string;
  /** For a value that the operator was asked to type, the step's sentence. */
  point: string;
  unit?: string;
  bounds?: Bounds;
  /** What its own step had set, as a sweep does. */
  swept: Setting[];
}

/** A condition holds the points that were set last. Without a bound, a long test case would cost its length squared. */
const MOST_SETTINGS = 32;

/** Follows one row of a test case, as it ran or as it would run, and gives each reading its place. */
export class Placer {
  readonly #settings: Map<string, Setting>;
  readonly #seen = new Map<string, Map<string, number>>();
  #stimulus = '';

  /** A row starts from what its procedure's preparation has set. */
  constructor(prepared?: Placer) {
    this.#settings = new Map(prepared ? prepared.#settings : []);
  }

  set(setting: Setting): void {
    this.#settings.delete(setting[0]);
    this.#settings.set(setting[0], setting);
    const [oldest = ''] = this.#settings.keys();
    if (this.#settings.size > MOST_SETTINGS) this.#settings.delete(oldest);
    this.#stimulus = '';
  }

  /** Any other step that may change the unit's state, such as an instruction or a request. */
  act(text: string): void {
    this.#stimulus = text;
  }

  /** A line that is repeated with nothing changed in between keeps its place. */
  place(point: string, text: string, bounds: Bounds | undefined): Place {
    const [condition, judged] = [[...this.#settings.values()], bounds !== undefined];
    const key = JSON.stringify([point, judged, comparable(condition)]);
    const lines = this.#seen.get(key) ?? new Map<string, number>();
    const line = JSON.stringify([this.#stimulus, text, bounds]);
    const ordinal = lines.get(line) ?? lines.size;
    this.#seen.set(key, lines.set(line, ordinal));
    return { condition, judged, ordinal };
  }
}

/** Whether a step of this kind and type, unless it is a plain `set`, may change what is read after it. */
export function isStimulus(kind: string, does: string | undefined): boolean {
  return kind !== 'check' && does !== 'wait' && does !== 'read' && does !== 'collect';
}

/** The order in which points were set is no part of a condition. */
function comparable(condition: readonly Setting[]): Setting[] {
  return condition.toSorted((a, b) => (a[0] < b[0] ? -1 : 1));
}

/** Equal for the readings of one check in one row. */
export function placeKey(check: Pick<Check, 'procedure' | 'case' | 'row' | 'point' | keyof Place>): string {
  const condition = comparable(check.condition);
  return JSON.stringify([check.procedure, check.case, check.row, check.point, check.judged, check.ordinal, condition]);
}
