import {
  FORMER_NAMES_FILE,
  type Model,
  Names,
  parseRenames,
  type ResolvedProcedure,
  requireCase,
  resolveProcedure,
  resolverFor,
  type Snapshot,
  takeSnapshot,
  textOf,
} from '@benchchain/chain';
import type { Store } from '@benchchain/operations';
import { hashOf } from '@benchchain/schema';

/** The test case that a conversation is bound to. */
export interface BoundCase {
  procedure: string;
  case: string;
}

/** Gives what a case that had these names at a time is called today. */
export function renamesIn({ files }: Store): (named: BoundCase, at: string) => BoundCase {
  const names = new Names(parseRenames(textOf(files.read(FORMER_NAMES_FILE) ?? '')));
  return ({ procedure, case: name }, at) => {
    const now = names.currentCase({ procedure, name }, at);
    return { procedure: now.procedure, case: now.name };
  };
}

export function sameCase(a: BoundCase, b: BoundCase): boolean {
  return a.procedure === b.procedure && a.case === b.case;
}

/** The case's procedure with that case alone. */
export function resolveCase(model: Model, bound: BoundCase): ResolvedProcedure {
  const { definition } = model.require('procedure', bound.procedure);
  const testCase = requireCase(definition, bound.case);
  return resolveProcedure(resolverFor(model), definition, (candidate) => candidate === testCase);
}

/** The case with its procedure's preparation, and the steps, points and blocks that they use. */
export function snapshotOf(model: Model, bound: BoundCase): Snapshot {
  return takeSnapshot(model, [resolveCase(model, bound)], { parts: model.all('part') });
}

/** Changes whenever anything changes that the case depends on. A review, which only takes a tag off, does not count. */
export function fingerprintOf(model: Model, bound: BoundCase): string {
  const isTags = (key: string, value: unknown): boolean => key === 'tags' && Array.isArray(value);
  return hashOf(JSON.stringify(snapshotOf(model, bound), (key, value) => (isTags(key, value) ? undefined : value)));
}
