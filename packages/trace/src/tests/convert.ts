import type { Model } from '@benchchain/chain';
import type { Line, Procedure, TestCase, VariantsRow } from '@benchchain/schema';
import { asTitle, ifAny, tidy, unique } from '../files/text.js';
import { editsOf, importRevision } from './edits.js';
import { idOf } from './pairing.js';
import type { ReadCase, ReadLine, ReadProcedure } from './read.js';
import { StepPlan } from './step-plan.js';
import type { Use } from './templates.js';
import { asPlainWords, sentenceOf } from './wording.js';

/** Turns what a file holds into definitions, once every line in it has a step. */
export class Converter {
  readonly steps: StepPlan;
  readonly #uses = new Map<readonly ReadLine[], Use[]>();

  constructor(model: Model, procedures: readonly ReadProcedure[], mayAskChecks: boolean) {
    const note = (lines: readonly ReadLine[], rows?: VariantsRow[]): void => {
      this.#uses.set(
        lines,
        lines.map((line) => ({ line, text: sentenceOf(line, rows?.[0]).text, rows })),
      );
    };
    for (const { before_each, cases } of procedures) {
      note(before_each);
      for (const item of cases) {
        note(item.before);
        note(item.steps, variantsOf(item));
        note(item.after);
      }
    }
    this.steps = new StepPlan(model, [...this.#uses.values()].flat(), mayAskChecks);
  }

  lines(lines: readonly ReadLine[]): Line[] {
    return (this.#uses.get(lines) ?? []).map((use) => {
      const { table, doc_type } = use.line;
      const { doc } = sentenceOf(use.line, use.rows?.[0]);
      return {
        ...this.steps.lineOf(use),
        ...(table && { table }),
        ...(doc !== undefined && { doc }),
        ...(doc_type && { doc_type }),
      };
    });
  }

  /** The file says what a case does. Tags, requirements and settings that were added here stay. */
  testCase(read: ReadCase, name: string, source: string, old: TestCase | undefined): TestCase {
    const does = {
      before: ifAny(this.lines(read.before)),
      steps: this.lines(read.steps),
      after: ifAny(this.lines(read.after)),
      variants: variantsOf(read),
    };
    const about = old && !editsOf(read, old).file ? old : described(read, old);
    return {
      name,
      description: about.description,
      tags: about.tags,
      covers: about.covers,
      from: { source, id: idOf(read), line: read.line, revision: importRevision(read, { name, ...does }) },
      retries: old?.retries,
      ...does,
      sensitive: old?.sensitive,
    };
  }

  head(read: ReadProcedure, { cases, ...old }: Procedure, keepsLines: boolean): Procedure {
    const head = {
      ...old,
      description: tidy(read.description ?? '') || old.description,
      tags: joined(old.tags, read.tags),
    };
    if (keepsLines) return { ...head, cases };
    const written = { ...head, before_each: ifAny(this.lines(read.before_each)) };
    return { ...written, from: old.from && { ...old.from, revision: importRevision(read, written) }, cases };
  }
}

function described(read: ReadCase, old: TestCase | undefined): Pick<TestCase, 'description' | 'tags' | 'covers'> {
  return {
    description: tidy(read.description ?? '') || old?.description,
    tags: joined(old?.tags, read.tags),
    covers: joined(old?.covers, read.covers),
  };
}

function joined(old: readonly string[] = [], added: readonly string[]): string[] | undefined {
  return ifAny(unique([...old, ...added.map(asTitle).filter(Boolean)]));
}

function variantsOf({ variants }: ReadCase): VariantsRow[] | undefined {
  return variants?.map((row) =>
    Object.fromEntries(
      Object.entries(row).map(([column, value]) => [column, value.includes('{') ? asPlainWords(value) : value]),
    ),
  );
}
