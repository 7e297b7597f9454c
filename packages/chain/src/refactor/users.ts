import { listed, type Point, refuse, type Step } from '@benchchain/schema';
import { blockUses, type CodeUse, scriptUses } from '../blocks/rewrite.js';
import { describeSubject, type Subject } from '../edit/change.js';
import type { Model } from '../model.js';
import { stepsRunning, stepsUsing, typesUsedBy, usesParts } from '../uses.js';
import { benchNames } from './bench.js';
import { holdersOf, linesMatching } from './places.js';

const MOST_NAMED = 40;

export function stepSubject({ sentence }: Step): Subject {
  return { kind: 'step', name: sentence };
}

/** The points whose values or parameters hold a record type, at any depth. */
export function pointsCarrying(model: Model, type: string): Point[] {
  return model.all('point').filter((point) => typesUsedBy(model, point).some(({ name }) => name === type));
}

/** The steps whose meaning depends on a subject. */
export function stepsReaching(model: Model, { kind, name }: Subject): readonly Step[] {
  switch (kind) {
    case 'step':
      return model.namesakes('step', name).map(({ definition }) => definition);
    case 'point':
      return stepsUsing(model, name);
    case 'type':
      return [...new Set(pointsCarrying(model, name).flatMap((point) => stepsUsing(model, point.name)))];
    case 'part':
      return model.all('step').filter((step) => usesParts(model, step));
    case 'file':
      return model.document(name) ? stepsRunning(model, name) : [];
    default:
      return [];
  }
}

export function filesOf(uses: readonly CodeUse[]): Subject[] {
  return [...new Set(uses.map(({ file }) => file))].map((name) => ({ kind: 'file', name }));
}

/** What names a subject directly, and would be left dangling without it. The subject need not exist. */
export function usersOf(model: Model, subject: Subject): Subject[] {
  const { kind, name } = subject;
  const named = (of: Subject['kind'], users: readonly { name: string }[]): Subject[] =>
    users.map((user) => ({ kind: of, name: user.name }));
  switch (kind) {
    case 'step':
      return holdersOf(linesMatching(model, stepsReaching(model, subject)));
    case 'point':
      return [
        ...stepsUsing(model, name).map(stepSubject),
        ...named(
          'bench',
          model.all('bench').filter((bench) => benchNames(bench, name)),
        ),
        ...filesOf([...blockUses(model, { point: name }), ...scriptUses(model, name)]),
      ];
    case 'type': {
      const holds = (fields: readonly { type: string }[]): boolean => fields.some(({ type }) => type === name);
      return [
        ...named(
          'type',
          model.all('type').filter(({ fields }) => holds(Object.values(fields))),
        ),
        ...named(
          'point',
          model.all('point').filter((point) => holds([point, ...Object.values(point.parameters ?? {})])),
        ),
      ];
    }
    case 'procedure':
    case 'case': {
      const selects = (selector: { procedure: string; name?: string }): boolean =>
        kind === 'case'
          ? selector.procedure === subject.procedure && selector.name === name
          : selector.procedure === name;
      return named(
        'suite',
        model.all('suite').filter(({ cases }) => cases?.some(selects)),
      );
    }
    case 'suite':
      return named(
        'plan',
        model.all('plan').filter(({ suites }) => suites?.includes(name)),
      );
    default:
      return stepsReaching(model, subject).map(stepSubject);
  }
}

/** Refuses to let a subject go while anything uses it. */
export function requireUnused(model: Model, subject: Subject, users = usersOf(model, subject)): void {
  const mayUse: Partial<Record<Subject['kind'], string[]>> = {
    step: ['procedure'],
    point: ['step', 'bench'],
    type: ['type', 'point'],
  };
  if (users.length > 0) {
    const message = `The ${describeSubject(subject)} is in use by: ${listed(users.map(describeSubject), MOST_NAMED)}.`;
    refuse('in-use', message, 'Change or delete those first.');
  }
  requireLoaded(model, mayUse[subject.kind] ?? []);
}

/** A file that does not load may hold a user that nobody can see. */
export function requireLoaded(model: Model, roles: readonly string[]): void {
  const broken = model.brokenDocuments().filter(({ role }) => roles.includes(role));
  if (broken.length === 0) return;
  const places = broken.map(({ path, findings }) => `${path}:${findings[0]?.line}`);
  refuse(
    'findings',
    `What does not load may be a user too: ${listed(places)}.`,
    'Mend that first; about names the cause.',
  );
}
