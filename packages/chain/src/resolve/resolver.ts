import { type Part, type Problem, quote, type Step, type StepKind } from '@benchchain/schema';
import type { Action, ResolvedPoint } from '../action.js';
import { buildBlocks } from '../blocks/build.js';
import { isBlocksPath } from '../blocks/files.js';
import type { Program } from '../blocks/plan.js';
import { type Model, perLibrary } from '../model.js';
import { parametersIn } from '../sentences/template.js';
import { type Library, resolveAction } from './action.js';
import { mismatch, sentenceProblems } from './sentence-problems.js';
import { resolvePoint } from './types.js';
import { Values } from './values.js';
import { type Wording, wordingOf } from './wording.js';

/** A line of a test and what it means. It can run if it has an action. */
export interface ResolvedLine {
  kind: StepKind;
  text: string;
  step: Step | undefined;
  action: Action | undefined;
  /** What is wrong with the line itself. What is wrong with its step is in `Resolver.stepProblems`. */
  problems: readonly Problem[];
}

const NONE: readonly Problem[] = [];
/** Enough for the lines that a workspace repeats. A larger map costs more than it saves. */
const MOST_LINES_KEPT = 4096;

/** Gives lines their meaning. It remembers what it has worked out, so get it from `resolverFor`. */
export class Resolver implements Library {
  readonly parts: readonly Part[];
  readonly #points = new Map<string, ReturnType<Library['point']>>();
  readonly #steps = new Map<Step, { wording: Wording; problems: readonly Problem[] }>();
  readonly #programs = new Map<string, Program>();
  readonly #lines = new Map<string, ResolvedLine>();

  constructor(
    readonly model: Model,
    part?: string,
  ) {
    this.parts = model.all('part').filter(({ name }) => part === undefined || name === part);
  }

  point(name: string): ResolvedPoint | { message: string; fix: string } {
    let known = this.#points.get(name);
    if (!known) {
      const definition = this.model.get('point', name);
      const { point, problems: [problem] = [] } = definition ? resolvePoint(this.model, definition) : {};
      if (problem) known = { message: `The data point ${quote(name)} is faulty: ${problem.message}`, fix: problem.fix };
      else known = point ?? { message: `There is no data point ${quote(name)}.`, fix: this.model.hint('point', name) };
      this.#points.set(name, known);
    }
    return known;
  }

  program(path: string): Program | undefined {
    const document = isBlocksPath(path) ? this.model.document(path) : undefined;
    if (document && !this.#programs.has(path)) this.#programs.set(path, buildBlocks(path, document.text, this));
    return this.#programs.get(path);
  }

  /** What is wrong with a step whatever values it is given. Paths lead into the step. */
  stepProblems(step: Step): readonly Problem[] {
    return this.#examine(step).problems;
  }

  line(kind: StepKind, text: string): ResolvedLine {
    let line = this.#lines.get(text);
    if (line?.kind !== kind) {
      line = this.#resolve(kind, text);
      if (this.#lines.size === MOST_LINES_KEPT) this.#lines.clear();
      this.#lines.set(text, line);
    }
    return line;
  }

  #examine(step: Step): { wording: Wording; problems: readonly Problem[] } {
    let examined = this.#steps.get(step);
    if (!examined) {
      const wording = wordingOf(step);
      const values = new Values(wording, undefined);
      resolveAction(step.does, values, this);
      examined = { wording, problems: [...sentenceProblems(step.sentence), ...values.problems] };
      this.#steps.set(step, examined);
    }
    return examined;
  }

  #resolve(kind: StepKind, text: string): ResolvedLine {
    const matches = this.model.matcher.match(text);
    const match = matches[0];
    if (!match || matches.length > 1 || match.step.kind !== kind || parametersIn(text).length > 0) {
      const step = matches.length === 1 ? match?.step : undefined;
      return {
        kind,
        text,
        step,
        action: undefined,
        problems: [{ ...mismatch(this.model, kind, text, matches), path: [] }],
      };
    }
    const { step } = match;
    const { wording, problems } = this.#examine(step);
    if (problems.length > 0) return { kind, text, step, action: undefined, problems: NONE };
    const values = new Values(wording, match.values);
    const action = resolveAction(step.does, values, this);
    if (values.problems.length === 0) return { kind, text, step, action, problems: NONE };
    const placed = values.problems.map((problem) => ({ ...problem, message: `In ${quote(text)}: ${problem.message}` }));
    return { kind, text, step, action: undefined, problems: placed };
  }
}

const resolvers = perLibrary(() => new Map<string | undefined, Resolver>());

/** The resolver of a model as it is now, taking limits from `part` where one is named. */
export function resolverFor(model: Model, part?: string): Resolver {
  const byPart = resolvers(model);
  const resolver = byPart.get(part) ?? new Resolver(model, part);
  byPart.set(part, resolver);
  return resolver;
}
