import {
  didYouMean,
  type Field,
  isMistake,
  listed,
  own,
  parseQuantity,
  quote,
  refuse,
  type Step,
  sameData,
} from '@benchchain/schema';
import { describeSubject, type Subject } from '../../edit/change.js';
import type { Draft } from '../../edit/draft.js';
import type { Model } from '../../model.js';
import { resolverFor } from '../../resolve/resolver.js';
import { Matcher } from '../../sentences/matcher.js';
import { fillParameters, parametersIn, parseTemplate } from '../../sentences/template.js';
import { linesMatching } from '../places.js';
import { stepSubject, stepsReaching } from '../users.js';
import { withKey } from '../words.js';
import { applyNameChange } from './apply.js';
import { type LineRewrite, planRewording } from './rewrite-uses.js';
import { type Slot, type Speller, TypedWalk } from './walk.js';

function walkOf(model: Model, speller: Speller): TypedWalk {
  const resolver = resolverFor(model);
  return new TypedWalk(speller, (name) => {
    const point = resolver.point(name);
    return 'access' in point ? point : undefined;
  });
}

function ownerOf(slot: Slot): Subject {
  return slot.point === undefined ? { kind: 'type', name: slot.type } : { kind: 'point', name: slot.point };
}

export function requireField(model: Model, type: string, name: string): Field {
  const { fields } = model.require('type', type).definition;
  const fix = didYouMean(name, Object.keys(fields), `Its fields are ${listed(Object.keys(fields))}.`);
  return own(fields, name) ?? refuse('not-found', `${type} has no field ${quote(name)}.`, fix);
}

/** The steps and benches that a speller would rewrite. */
function respelt(model: Model, owner: Subject, speller: Speller): Subject[] {
  const walk = walkOf(model, speller);
  const steps = stepsReaching(model, owner).filter(({ does }) => !sameData(does, walk.does(does)));
  const benches = model.all('bench').filter((bench) => !sameData(bench, walk.bench(bench)));
  return [...steps.map(stepSubject), ...benches.map(({ name }): Subject => ({ kind: 'bench', name }))];
}

function fieldSpeller(type: string, from: string, to: string): Speller {
  return { field: (slot) => (slot.type === type && slot.field === from ? to : slot.field) };
}

function valueSpeller(slot: Slot, from: string, to: string): Speller {
  return { value: (written, at) => (written === from && sameData(at, slot) ? to : written) };
}

/** The steps and benches that name a field. */
export function usersOfField(model: Model, type: string, field: string): Subject[] {
  return respelt(model, { kind: 'type', name: type }, fieldSpeller(type, field, ''));
}

/** What is written with a name that does not exist yet would start to mean something. */
function requireUnspoken(name: string, users: readonly Subject[]): void {
  if (users.length === 0) return;
  refuse(
    'conflict',
    `${quote(name)} is already written in the ${listed(users.map(describeSubject))}.`,
    'Mend that first.',
  );
}

export function renameField(draft: Draft, typeName: string, from: string, to: string): string[] {
  const { model } = draft;
  const type = model.require('type', typeName).definition;
  requireField(model, type.name, from);
  if (from === to) return [];
  if (own(type.fields, to)) refuse('exists', `${type.name} already has a field ${quote(to)}.`, 'Choose another name.');
  requireUnspoken(to, usersOfField(model, type.name, to));
  const walk = walkOf(model, fieldSpeller(type.name, from, to));
  return applyNameChange(draft, {
    from,
    to,
    steps: stepsReaching(model, { kind: 'type', name: type.name }),
    does: (does) => walk.does(does),
    bench: (bench) => walk.bench(bench),
    define: () => draft.update('type', type.name, { ...type, fields: withKey(type.fields, from, to) }),
  });
}

/** Renames a named value of a point or of a field, also in the lines and cells that give it to that slot. */
export function renameValue(draft: Draft, slot: Slot, from: string, to: string): string[] {
  const { model } = draft;
  const holder =
    slot.point === undefined
      ? requireField(model, slot.type, slot.field)
      : model.require('point', slot.point).definition;
  const values = holder.values ?? {};
  const place = slot.point ?? `${slot.type}.${slot.field}`;
  if (own(values, from) === undefined) {
    const names = Object.keys(values);
    const fix = didYouMean(from, names, names.length > 0 ? `Its values are ${listed(names)}.` : 'It has none.');
    refuse('not-found', `${place} has no named value ${quote(from)}.`, fix);
  }
  if (from === to) return [];
  if (own(values, to) !== undefined)
    refuse('exists', `${place} already has a value ${quote(to)}.`, 'Choose another name.');
  if (!isMistake(parseQuantity(to)) || /[<>{}]/.test(to))
    refuse('invalid', `${quote(to)} could be taken for a number, a column or a parameter.`, 'Choose a word.');
  requireUnspoken(to, respelt(model, ownerOf(slot), valueSpeller(slot, to, '')));
  const steps = stepsReaching(model, ownerOf(slot));
  const walk = walkOf(model, valueSpeller(slot, from, to));
  const renamed = { values: withKey(values, from, to) };
  return applyNameChange(draft, {
    from,
    to,
    steps,
    does: (does) => walk.does(does),
    bench: (bench) => walk.bench(bench),
    lines: planValueLines(model, steps, slot, from, to),
    define() {
      if (slot.point !== undefined)
        return draft.update('point', slot.point, { ...model.require('point', slot.point).definition, ...renamed });
      const type = model.require('type', slot.type).definition;
      draft.update('type', type.name, { ...type, fields: { ...type.fields, [slot.field]: { ...holder, ...renamed } } });
    },
  });
}

function planValueLines(model: Model, steps: readonly Step[], slot: Slot, from: string, to: string): LineRewrite {
  const feeding = new Map<Step, Set<string>>();
  for (const step of steps) {
    const value = (written: string, at: Slot): string => {
      for (const name of sameData(at, slot) ? parametersIn(written) : [])
        feeding.set(step, (feeding.get(step) ?? new Set<string>()).add(name));
      return written;
    };
    walkOf(model, { value }).does(step.does);
  }
  const matcher = new Matcher(feeding.keys());
  return planRewording(linesMatching(model, [...feeding.keys()]), (text) => {
    const [match] = matcher.match(text);
    if (!match?.values.includes(from)) return text;
    const { parameters } = parseTemplate(match.step.sentence);
    return fillParameters(match.step.sentence, (name) => {
      const value = match.values[parameters.indexOf(name)];
      return value === from && feeding.get(match.step)?.has(name) ? to : value;
    });
  });
}
