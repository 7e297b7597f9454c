import {
  type Model,
  modelOfSnapshot,
  type Names,
  type ResolvedCase,
  type ResolvedLine,
  type ResolvedProcedure,
  resolveProcedure,
  resolverFor,
  type Snapshot,
} from '@benchchain/chain';
import { isRecord, type Procedure } from '@benchchain/schema';
import { forEachPaced } from '../pace.js';
import { caseKey } from '../run/names.js';
import { shortHash } from '../run/sha256.js';

/**
 * What a test case does, apart from its wording: a hash of its actions with the points numbered, then the points'
 * names. So a rename, a tag or a description leaves a pass standing, and any other change makes it stale.
 */
export type Meaning = [hash: string, ...points: string[]];

const lineMeanings = new WeakMap<ResolvedLine, Meaning>();

function numberOf(points: string[], name: string): number {
  const index = points.indexOf(name);
  return index >= 0 ? index : points.push(name) - 1;
}

function meaningOfLine(line: ResolvedLine): Meaning {
  let meaning = lineMeanings.get(line);
  if (!meaning) {
    const points: string[] = [];
    const blocks = line.action?.type === 'blocks';
    const text = JSON.stringify([line.kind, line.action ?? line.text], (key, value) => {
      if (key === 'source' && typeof value === 'string') return value.replaceAll('\r\n', '\n');
      if (!isRecord(value)) return value;
      // Of a block file, the plan counts, and not its comments or its layout.
      if (Array.isArray(value.mentions) && 'operatorVerdicts' in value) return value.body;
      if (blocks && typeof value.line === 'number' && 'text' in value)
        return { ...value, line: undefined, text: undefined };
      if (typeof value.name !== 'string') return value;
      if ('access' in value && 'parameters' in value) return [numberOf(points, value.name), value.type];
      return value.type === 'record' && isRecord(value.fields) ? value.fields : value;
    });
    meaning = [text, ...points];
    lineMeanings.set(line, meaning);
  }
  return meaning;
}

function meaningOfCase({ before_procedure, before_each }: ResolvedProcedure, testCase: ResolvedCase): Meaning {
  const points: string[] = [];
  const lists = [before_procedure, before_each, ...testCase.rows.flatMap((row) => [row.before, row.steps, row.after])];
  let text = String(testCase.definition.retries ?? 0);
  for (const lines of lists) {
    for (const [action, ...used] of lines.map(meaningOfLine))
      text += action + used.map((name) => numberOf(points, name));
    text += '\n';
  }
  return [shortHash(text), ...points];
}

const procedureMeanings = new WeakMap<object, WeakMap<Procedure, Map<string, Meaning>>>();

/** By case name. It is kept for as long as the procedure and the library stay as they are. */
export function meaningsOf(model: Model, procedure: Procedure, part: string | undefined): Map<string, Meaning> {
  const resolver = resolverFor(model, part);
  const known = procedureMeanings.get(resolver) ?? new WeakMap<Procedure, Map<string, Meaning>>();
  procedureMeanings.set(resolver, known);
  let meanings = known.get(procedure);
  if (!meanings) {
    const resolved = resolveProcedure(resolver, procedure);
    meanings = new Map(resolved.cases.map((item) => [item.definition.name, meaningOfCase(resolved, item)]));
    known.set(procedure, meanings);
  }
  return meanings;
}

/** Each case of a past run as JSON, with the number of its rows, by `caseKey`. */
export type RecordedMeanings = Map<string, { meaning: string; rows: number }>;

export async function meaningsIn(snapshot: Snapshot): Promise<RecordedMeanings> {
  const model = modelOfSnapshot(snapshot);
  const all: RecordedMeanings = new Map();
  await forEachPaced(snapshot.procedures, (procedure) => {
    const meanings = meaningsOf(model, procedure, undefined);
    for (const { name, variants } of procedure.cases ?? []) {
      const entry = { meaning: JSON.stringify(meanings.get(name)), rows: variants?.length ?? 1 };
      all.set(caseKey({ procedure: procedure.name, name }), entry);
    }
  });
  return all;
}

/** A recorded meaning as JSON again, with today's names for its points. */
export function meaningToday({ meaning, started_at }: { meaning: string; started_at: string }, names: Names): string {
  const [hash, ...points]: Meaning = JSON.parse(meaning);
  return JSON.stringify([hash, ...points.map((name) => names.current('point', name, started_at))]);
}
