import { Matcher, type Model, resolverFor } from '@benchchain/chain';
import { LIMITS, type Line, quote, refuse, type Step, type StepKind } from '@benchchain/schema';
import { safeTemplates, textsOfUse, type Use } from './templates.js';
import { operatorStep } from './wording.js';

/** Words where a step wants a number or a named value: the sentence only looks like that step's. */
const LOOKS_ALIKE = ['wrong-type', 'unknown-value'];

/** Gives each imported line a step: one that the workspace has, or else a new one for the operator. */
export class StepPlan {
  readonly created: Step[];
  readonly reused = new Set<Step>();
  /** Checks that have no step, because an assistant may not let the operator judge. By their text. */
  readonly undefinedChecks = new Set<string>();
  readonly warnings: string[] = [];
  readonly #fresh: Matcher;
  readonly #lines = new Map<Use, Line>();

  constructor(
    private readonly model: Model,
    uses: readonly Use[],
    private readonly mayAskChecks: boolean,
  ) {
    this.created = safeTemplates(model, uses, ({ kind }) => mayAskChecks || kind !== 'check');
    this.#fresh = new Matcher(this.created);
    // Checks come last, so that one left undefined cannot be captured by an instruction made after it.
    const checks = uses.filter(({ line }) => line.kind === 'check');
    for (const use of [...uses.filter(({ line }) => line.kind !== 'check'), ...checks])
      this.#lines.set(use, this.#settle(use));
  }

  lineOf(use: Use): Line {
    return this.#lines.get(use) as Line;
  }

  /** A sentence has one kind, so one that is taken by a step of another is told apart by a word in brackets. */
  #settle(use: Use): Line {
    const { line, text: written, rows } = use;
    const mark = `(${line.kind})`;
    for (const text of [written, `${written} ${mark}`.trim(), `${mark} ${written}`, `${mark} ${written} (by hand)`]) {
      const texts = textsOfUse({ text, rows });
      const kind = this.#kindFor(texts, line.kind);
      if (!kind) continue;
      if (text !== written && written)
        this.warnings.push(
          `${quote(written)} does not fit the step that it reads like, so it is written ${quote(text)}.`,
        );
      for (const filled of texts) this.#provide(filled, { ...use, line: { ...line, kind } }, text);
      return { [kind]: text };
    }
    return refuse(
      'conflict',
      `${quote(written)} cannot be told apart from the steps that exist.`,
      'Reword it in the file.',
    );
  }

  #matches(text: string): Step[] {
    return [...this.model.matcher.match(text), ...this.#fresh.match(text)].map(({ step }) => step);
  }

  /** The kind under which all these texts can run, if there is one. A check never becomes an instruction. */
  #kindFor(texts: readonly string[], wanted: StepKind): StepKind | undefined {
    const kinds = new Set<StepKind>();
    for (const text of texts) {
      const [step, another] = this.#matches(text);
      if (another || text.trim() === '') return undefined;
      if (!step) continue;
      const known = this.model.get('step', step.sentence) === step;
      if (
        known &&
        resolverFor(this.model)
          .line(step.kind, text)
          .problems.some(({ rule }) => LOOKS_ALIKE.includes(rule))
      )
        return undefined;
      // "Given power good is signalled" may well be checked, but an instruction must not turn into a question.
      if (
        wanted === 'check'
          ? step.kind !== 'check'
          : step.kind === 'check' && (step.does.type === 'ask' || wanted === 'action')
      )
        return undefined;
      kinds.add(step.kind);
    }
    const [kind = wanted, other] = kinds;
    const partlyChecked =
      kind === 'check' && wanted !== 'check' && texts.some((text) => this.#matches(text).length === 0);
    return other || partlyChecked ? undefined : kind;
  }

  #provide(text: string, { line }: Use, written: string): void {
    const [existing] = this.model.matcher.match(text);
    if (existing) this.reused.add(existing.step);
    else if (this.#fresh.match(text).length > 0) return;
    else if (line.kind === 'check' && !this.mayAskChecks) this.undefinedChecks.add(written);
    else {
      if (text.length > LIMITS.sentenceLength)
        refuse('too-large', `${quote(text)} is over the limit of ${LIMITS.sentenceLength} characters.`, 'Shorten it.');
      const step = operatorStep(line, text.trim(), false);
      this.created.push(step);
      this.#fresh.add(step);
    }
  }
}
