import { isSimulated, listed, quote, refuse, sameData } from '@benchchain/schema';
import { describeSubject, type Subject } from '../../edit/change.js';
import type { Model } from '../../model.js';
import { resolverFor } from '../../resolve/resolver.js';
import { pointsCarrying, stepSubject, stepsReaching } from '../users.js';
import { type Speller, TypedWalk } from './walk.js';

export function walkOf(model: Model, speller: Speller): TypedWalk {
  return new TypedWalk(resolverFor(model), speller);
}

/** The steps and benches that a speller would rewrite. */
export function respelt(model: Model, owner: Subject, speller: Speller): Subject[] {
  const walk = walkOf(model, speller);
  const steps = stepsReaching(model, owner).filter(({ does }) => !sameData(does, walk.does(does)));
  const benches = model.all('bench').filter((bench) => !sameData(bench, walk.bench(bench)));
  return [...steps.map(stepSubject), ...benches.map(({ name }): Subject => ({ kind: 'bench', name }))];
}

/** What is written with a name that does not exist yet would start to mean something. */
export function requireUnspoken(name: string, users: readonly Subject[]): void {
  if (users.length === 0) return;
  refuse(
    'conflict',
    `${quote(name)} is already written in the ${listed(users.map(describeSubject))}.`,
    'Mend that first.',
  );
}

/** A device may send or take a field or a value by its name, and no rename reaches into a device. */
export function deviceNotes(model: Model, owner: Subject, from: string): string[] {
  const points = owner.kind === 'type' ? pointsCarrying(model, owner.name).map(({ name }) => name) : [owner.name];
  const benches = model
    .all('bench')
    .filter((bench) => !isSimulated(bench) && points.some((point) => Object.hasOwn(bench.bindings ?? {}, point)));
  const names = listed(benches.map(({ name }) => quote(name)));
  return names ? [`Where a device of ${names} itself sends or takes the word ${quote(from)}, it no longer fits.`] : [];
}
