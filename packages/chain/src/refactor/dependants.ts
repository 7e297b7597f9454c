import type { Kind, Reason, Step } from '@benchchain/schema';
import { type Change, describeSubject, type Subject, subjectKey } from '../edit/change.js';
import type { Model } from '../model.js';
import { breakageOf } from './breakage.js';
import { usersOf } from './users.js';

/** Takes changes back with `undo`, and names whatever else has come to depend on them. */
export function dependantsOf(model: Model, changes: readonly Change[], undo: () => void): Reason[] {
  const own = new Set(
    changes.flatMap(({ before, after }) => [before, after].flatMap((version) => (version ? subjectKey(version) : []))),
  );
  const present = changes.flatMap(({ after }) => after ?? []);
  const returning = changes.flatMap(({ before }) => (before?.kind === 'step' ? [before.content as Step] : []));
  const broken = breakageOf(model, present, undo, returning).filter(({ subject }) => !own.has(subjectKey(subject)));
  const named = new Set(broken.map(({ subject }) => subjectKey(subject)));
  const dangling = changes.flatMap(({ before, after }) => {
    if (!after || (before && subjectKey(before) === subjectKey(after)) || stillThere(model, after)) return [];
    return usersOf(model, after)
      .filter((user) => !named.has(subjectKey(user)) && !own.has(subjectKey(user)))
      .map((user) => `${describeSubject(user)}: it uses the ${describeSubject(after)}.`);
  });
  const doubled = changes.flatMap(({ before, after }) => {
    if (!before || before.kind === 'case' || before.kind === 'file' || before.name === after?.name) return [];
    const files = model.namesakes(before.kind, before.name).map(({ file }) => file);
    return files.length > 1
      ? [`${describeSubject(before)}: it would be defined twice, in ${files.join(' and in ')}.`]
      : [];
  });
  return [...doubled, ...broken.map(({ message }) => message), ...dangling].map((message) => {
    return { code: 'conflict', message: `Reverting would break the ${message}`, fix: 'Revert or change that first.' };
  });
}

/** Steps, parts and files count as there: whether anything misses them shows in what broke. */
function stillThere(model: Model, { kind, name, procedure = '' }: Subject): boolean {
  if (kind === 'case') return model.get('procedure', procedure)?.cases?.some((item) => item.name === name) ?? false;
  return ['step', 'part', 'file'].includes(kind) || model.get(kind as Kind, name) !== undefined;
}
