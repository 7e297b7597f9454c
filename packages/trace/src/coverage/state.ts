import {
  type Draft,
  FORMER_NAMES_FILE,
  type Model,
  Names,
  normalise,
  parseRenames,
  requireCase,
} from '@benchchain/chain';
import {
  didYouMean,
  type Line,
  lineText,
  type Procedure,
  quote,
  refuse,
  sameData,
  type TestCase,
} from '@benchchain/schema';
import { allRequirements, revisionOf, type SourcedRequirement } from '../requirements/requirement.js';
import { type Decision, type Decomposition, type Link, readDecisions, readDecompositions } from './records.js';

export interface CaseName {
  procedure: string;
  name: string;
}

export function caseKey({ procedure, name }: { procedure?: string; name: string }): string {
  return `${procedure}\n${name}`;
}

export interface FoundCase extends CaseName {
  holder: Procedure;
  testCase: TestCase;
}

/** Requirements, their checkpoints and the decisions on them, as a draft has them. */
export class CoverageState {
  readonly model: Model;
  /** Without the headings. */
  readonly requirements: Map<string, SourcedRequirement>;
  readonly decompositions: Map<string, Decomposition>;
  readonly decisions: Map<string, Decision>;
  readonly #names: Names;
  readonly #cases = new WeakMap<Procedure, Map<string, TestCase>>();

  constructor(draft: Draft) {
    const read = draft.readFile.bind(draft);
    this.model = draft.model;
    this.requirements = new Map(
      allRequirements(draft.model, read).flatMap((item) => (item.heading ? [] : [[item.id, item]])),
    );
    this.decompositions = readDecompositions(read);
    this.decisions = readDecisions(read);
    this.#names = new Names(parseRenames(draft.readText(FORMER_NAMES_FILE)));
  }

  require(id: string): SourcedRequirement {
    return (
      this.requirements.get(id) ??
      refuse(
        'not-found',
        `There is no requirement ${quote(id)}.`,
        didYouMean(id, this.requirements.keys(), 'read_sources lists them.'),
      )
    );
  }

  /** Whether the requirement still demands what it did when this was recorded. */
  isCurrent({ requirement, revision }: Pick<Decision, 'requirement' | 'revision'>): boolean {
    const now = this.requirements.get(requirement);
    return now !== undefined && revisionOf(now) === revision;
  }

  standingDecision(proposal: string): Decision | undefined {
    const decision = this.decisions.get(proposal);
    return decision && this.isCurrent(decision) ? decision : undefined;
  }

  /** The case that had this name at a time, or that has it now. */
  findCase(named: CaseName, at?: string): FoundCase | undefined {
    const { procedure, name } = at === undefined ? named : this.#names.currentCase(named, at);
    const holder = this.model.get('procedure', procedure);
    if (holder && !this.#cases.has(holder))
      this.#cases.set(holder, new Map(holder.cases?.map((item) => [item.name, item])));
    const testCase = holder && this.#cases.get(holder)?.get(name);
    return holder && testCase && { procedure, name, holder, testCase };
  }

  requireCase(named: CaseName): FoundCase {
    const found = this.findCase(named);
    if (!found) requireCase(this.model.require('procedure', named.procedure).definition, named.name);
    return found as FoundCase;
  }

  /** The check of a link as the case has it now. A check with other values is not the one that was mapped. */
  findCheck(
    found: FoundCase,
    { check, step, values }: Pick<Link, 'check' | 'step' | 'values'>,
    at = '',
  ): Line | undefined {
    const { before = [], steps, after = [] } = found.testCase;
    const checks = [...(found.holder.before_each ?? []), ...before, ...steps, ...after].filter(
      (line) => line.check !== undefined,
    );
    const same = checks.find((line) => normalise(lineText(line)) === normalise(check));
    if (same || step === undefined) return same;
    const sentence = this.#names.current('step', step, at);
    return checks.find((line) =>
      this.model.matcher
        .match(lineText(line))
        .some((match) => match.step.sentence === sentence && sameData(match.values.toSorted(), values?.toSorted())),
    );
  }
}
