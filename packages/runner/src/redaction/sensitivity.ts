import {
  fillColumns,
  fillParameters,
  type Model,
  modelOfSnapshot,
  pointsUsedBy,
  type Snapshot,
} from '@benchchain/chain';
import { lineText, own, type VariantsRow } from '@benchchain/schema';
import { REDACTED, Secrets } from './secrets.js';

export function hasSensitive({ points, procedures }: Snapshot): boolean {
  return (
    points.some(({ sensitive }) => sensitive) ||
    procedures.some(({ cases }) => cases?.some(({ sensitive }) => sensitive?.length))
  );
}

/** A variants row with its sensitive cells hidden. */
export interface HiddenRow {
  values: VariantsRow;
  /** The lines that take a sensitive cell: as they ran, and as they are shown. */
  lines: ReadonlyMap<string, string>;
}

/** What a run's definitions mark as sensitive. */
export class Sensitivity {
  readonly points: ReadonlySet<string>;
  readonly secrets = new Secrets();
  readonly #library: Model;
  readonly #rows = new Map<string, HiddenRow>();
  readonly #lines = new Map<string, string>();

  constructor(snapshot: Snapshot) {
    this.points = new Set(snapshot.points.filter(({ sensitive }) => sensitive).map(({ name }) => name));
    this.#library = modelOfSnapshot({ ...snapshot, procedures: [] });
    for (const procedure of snapshot.procedures) {
      for (const { name, sensitive = [], variants = [], steps } of procedure.cases ?? []) {
        if (sensitive.length === 0) continue;
        for (const [index, row] of variants.entries()) {
          for (const column of sensitive) this.secrets.add(own(row, column));
          const cells = Object.entries(row).map(([key, cell]) => [key, sensitive.includes(key) ? REDACTED : cell]);
          const values: VariantsRow = Object.fromEntries(cells);
          const lines = steps.map(lineText).map((text) => [fillColumns(text, row), fillColumns(text, values)] as const);
          const hidden = { values, lines: new Map(lines.filter(([ran, shown]) => ran !== shown)) };
          for (const [ran, shown] of hidden.lines) this.#lines.set(ran, shown);
          this.#rows.set(`${procedure.name}\n${name}\n${index + 1}`, hidden);
        }
      }
    }
  }

  row(procedure: string, name: string, row: number | null): HiddenRow | undefined {
    return this.#rows.get(`${procedure}\n${name}\n${row}`);
  }

  /** How a line is shown if its step uses one of `points`: with every parameter hidden. */
  line(sentence: string, points: ReadonlySet<string> = this.points): string | undefined {
    const step = points.size > 0 ? this.#library.get('step', sentence) : undefined;
    const sensitive = step && pointsUsedBy(this.#library, step).some((point) => points.has(point));
    return sensitive ? fillParameters(sentence, () => REDACTED) : undefined;
  }

  /** How a line is shown if it is sensitive, where only its text is known, as while its step is in progress. */
  lineInProgress(text: string): string | undefined {
    const sentence = this.#library.matcher.match(text)[0]?.step.sentence;
    return (sentence && this.line(sentence)) ?? this.#lines.get(text);
  }
}
