import { type Action, checksOf, type Model, type ResolvedLine, resolveProcedure, resolverFor } from '@benchchain/chain';
import { type Bounds, unitOfType } from '@benchchain/schema';
import { type Check, isStimulus, Placer, placeKey } from '../statistics/checks.js';
import type { NamedCheck } from '../statistics/readings.js';

export interface TodaysCheck {
  bounds: Bounds;
  unit: string | undefined;
}

type Home = Pick<Check, 'procedure' | 'case' | 'row'>;

interface Judged extends TodaysCheck {
  name: string;
}

/** What a line would judge, as far as that is known without running it. Of a script, nothing is. */
function judgedBy(action: Action, sentence: string): Judged[] {
  if (action.type === 'blocks') {
    const checks = checksOf(action);
    const unknown = new Set(checks.flatMap(({ name, bounds }) => (bounds ? [] : name)));
    return checks.flatMap(({ name, bounds, type }) =>
      bounds && !unknown.has(name) ? { name, bounds, unit: unitOfType(type) } : [],
    );
  }
  if (!('bounds' in action) || !action.bounds) return [];
  const { name, type } = action.type === 'ask' ? { name: sentence, type: action.prompt.input?.type } : action.point;
  return type ? [{ name, bounds: action.bounds, unit: unitOfType(type) }] : [];
}

/** Walks lines as a run would, and notes the limits of each place. */
function walk(lines: readonly ResolvedLine[], home: Home, placer: Placer, found: Map<string, TodaysCheck>): void {
  for (const { action, kind, text, step } of lines) {
    if (!action || !step) continue;
    for (const check of judgedBy(action, step.sentence))
      found.set(placeKey({ ...home, point: check.name, ...placer.place(check.name, text, check.bounds) }), check);
    if (action.type === 'set') placer.set([action.point.name, action.value, action.point.unit]);
    else if (isStimulus(kind, action.type)) placer.act(text);
  }
}

function placesOf(model: Model, procedure: string, part: string | undefined): Map<string, TodaysCheck> {
  const found = new Map<string, TodaysCheck>();
  const definition = model.get('procedure', procedure);
  if (!definition) return found;
  const { before_procedure, before_each, after_procedure, cases } = resolveProcedure(
    resolverFor(model, part),
    definition,
  );
  const prepared = new Placer();
  const around: Home = { procedure, case: null, row: null };
  walk(before_procedure, around, prepared, found);
  for (const { definition: testCase, rows } of cases) {
    for (const { row, before, steps, after } of rows)
      walk(
        [...before_each, ...before, ...steps, ...after],
        { procedure, case: testCase.name, row },
        new Placer(prepared),
        found,
      );
  }
  walk(after_procedure, around, new Placer(prepared), found);
  return found;
}

/** Finds the check that today stands where a recorded one stood: in the same row, on the same point, under the same condition. */
export function todaysLimits(model: Model): (check: NamedCheck, part: string | undefined) => TodaysCheck | undefined {
  const known = new Map<string, Map<string, TodaysCheck>>();
  return ({ procedure, place }, part) => {
    const checks = known.get(`${procedure}\n${part}`) ?? placesOf(model, procedure, part);
    known.set(`${procedure}\n${part}`, checks);
    return checks.get(place);
  };
}
