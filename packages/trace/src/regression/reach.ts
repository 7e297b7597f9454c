import {
  describeSubject,
  linesOf,
  Matcher,
  type Model,
  type Subject,
  stepsRunning,
  textsOf,
  usersOf,
} from '@benchchain/chain';
import { groupBy, type Procedure, quote, type Step, type TestCase } from '@benchchain/schema';
import type { CaseName } from '../coverage/state.js';
import type { Cause } from './causes.js';

export interface ReachedCase extends CaseName {
  /** One shortest way from a change to this case. */
  path: string[];
}

/** What passes a change on to whatever uses it. */
const CARRIERS: readonly Cause['kind'][] = ['type', 'point', 'part', 'file', 'step'];

/** The cases that these changes reach, in the workspace's order. `covering` gives those of a requirement. */
export function reachedCases(
  model: Model,
  causes: readonly Cause[],
  covering: (requirement: string) => CaseName[],
): ReachedCase[] {
  const steps = reachedSteps(model, causes);
  const matcher = new Matcher(steps.keys());
  const direct = groupBy(
    causes.flatMap((cause): (Partial<CaseName> & { path: string[] })[] => {
      const { kind, name, procedure } = cause;
      if (kind === 'requirement') return covering(name).map((item) => ({ ...item, path: [describeCause(cause)] }));
      return kind === 'case'
        ? [{ procedure, name, path: cause.run ? [`an edit since run ${cause.run}`] : [] }]
        : kind === 'procedure'
          ? [{ procedure: name, path: [describeCause(cause)] }]
          : [];
    }),
    ({ procedure }) => procedure,
  );
  return model.all('procedure').flatMap((procedure) => {
    // Under undefined stands what reaches the procedure's own preparation or clean-up, and so all of its cases.
    const paths = new Map<string | undefined, string[]>();
    const note = (name: string | undefined, path: string[]): void => {
      if (path.length < (paths.get(name)?.length ?? Number.POSITIVE_INFINITY)) paths.set(name, path);
    };
    for (const { name, path } of direct.get(procedure.name) ?? []) note(name, path);
    for (const place of steps.size > 0 ? linesOf(procedure) : []) {
      for (const { step } of textsOf(place).flatMap((text) => matcher.match(text))) {
        note(place.testCase?.name, [
          ...(steps.get(step) ?? []),
          ...(place.testCase ? [] : [`${place.phase} of ${quote(procedure.name)}`]),
        ]);
      }
    }
    return (procedure.cases ?? []).flatMap((testCase) =>
      reached(procedure, testCase, paths.get(testCase.name) ?? paths.get(undefined)),
    );
  });
}

function reached({ name: procedure }: Procedure, { name }: TestCase, path: string[] | undefined): ReachedCase[] {
  return path ? [{ procedure, name, path: [...path, describeSubject({ kind: 'case', procedure, name })] }] : [];
}

/** Goes breadth first from each change through whatever uses it, as far as the steps. */
function reachedSteps(model: Model, causes: readonly Cause[]): Map<Step, string[]> {
  const steps = new Map<Step, string[]>();
  const seen = new Set<string>();
  const queue = causes.map((cause) => ({ cause, path: [describeCause(cause)] }));
  for (const { cause, path } of queue) {
    const { kind, name } = cause;
    if (kind === 'step') {
      for (const step of cause.step ? [cause.step] : model.namesakes('step', name).map(({ definition }) => definition))
        if (!steps.has(step)) steps.set(step, path);
    } else if (seen.size < seen.add(`${kind} ${name}`).size) {
      for (const user of usersOfCause(model, cause))
        if (CARRIERS.includes(user.kind)) queue.push({ cause: user, path: [...path, describeSubject(user)] });
    }
  }
  return steps;
}

/** It also finds the users of what has been deleted. */
function usersOfCause(model: Model, { kind, name }: Cause): Subject[] {
  if (kind === 'binding') return [{ kind: 'point', name }];
  if (kind === 'file') return stepsRunning(model, name).map(({ sentence }) => ({ kind: 'step', name: sentence }));
  return kind === 'type' || kind === 'point' || kind === 'part' ? usersOf(model, { kind, name }) : [];
}

export function describeCause(cause: Cause): string {
  if (cause.kind === 'requirement') return `requirement ${quote(cause.name)}`;
  if (cause.kind === 'binding')
    return `binding of ${quote(cause.name)}${cause.bench ? ` on ${quote(cause.bench)}` : ''}`;
  return describeSubject(cause as Subject);
}
