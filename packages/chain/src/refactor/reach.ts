import { scriptUses } from '../blocks/rewrite.js';
import { type Subject, subjectKey } from '../edit/change.js';
import type { Model } from '../model.js';
import { holdersOf, linesMatching } from './places.js';
import { usersOfField } from './rename/field.js';
import { filesOf, pointsCarrying, stepSubject, stepsReaching, usersOf } from './users.js';

export interface User extends Subject {
  /** It names the thing itself, and does not just reach it through a point or a step. */
  direct: boolean;
}

/** Everything that depends on a subject, or on one field of a record type. Direct users come first. */
export function reachOf(model: Model, subject: Subject, field?: string): User[] {
  const direct =
    field === undefined
      ? usersOf(model, subject)
      : [...usersOfField(model, subject.name, field), ...filesOf(scriptUses(model, field))];
  const whole = field === undefined && subject.kind !== 'step';
  const steps = whole ? stepsReaching(model, subject) : direct.flatMap((user) => stepsReaching(model, user));
  const points = whole && subject.kind === 'type' ? pointsCarrying(model, subject.name) : [];
  const holders = holdersOf(linesMatching(model, steps));
  const indirect = [
    ...points.map(({ name }): Subject => ({ kind: 'point', name })),
    ...steps.map(stepSubject),
    ...holders,
  ];
  const users = new Map(direct.map((user) => [subjectKey(user), { ...user, direct: true }]));
  for (const user of indirect)
    if (!users.has(subjectKey(user))) users.set(subjectKey(user), { ...user, direct: false });
  return [...users.values()];
}
