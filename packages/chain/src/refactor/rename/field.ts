import { didYouMean, type Field, listed, own, quote, refuse } from '@benchchain/schema';
import { blockUses } from '../../blocks/rewrite.js';
import type { Subject } from '../../edit/change.js';
import type { Draft } from '../../edit/draft.js';
import type { Model } from '../../model.js';
import { filesOf, stepsReaching } from '../users.js';
import { withKey } from '../words.js';
import { applyNameChange } from './apply.js';
import { deviceNotes, requireUnspoken, respelt, walkOf } from './respell.js';
import type { Speller } from './walk.js';

export function requireField(model: Model, type: string, name: string): Field {
  const { fields } = model.require('type', type).definition;
  const fix = didYouMean(name, Object.keys(fields), `Its fields are ${listed(Object.keys(fields))}.`);
  return own(fields, name) ?? refuse('not-found', `${type} has no field ${quote(name)}.`, fix);
}

function fieldSpeller(owner: string, from: string, to: string): Speller {
  return { field: (type, field) => (type === owner && field === from ? to : field) };
}

/** The steps, benches and block files that name a field. */
export function usersOfField(model: Model, type: string, field: string): Subject[] {
  return [
    ...respelt(model, { kind: 'type', name: type }, fieldSpeller(type, field, '?')),
    ...filesOf(blockUses(model, { record_type: type, field })),
  ];
}

export function renameField(draft: Draft, typeName: string, from: string, to: string): string[] {
  const { model } = draft;
  const type = model.require('type', typeName).definition;
  requireField(model, type.name, from);
  if (from === to) return [];
  if (own(type.fields, to)) refuse('exists', `${type.name} already has a field ${quote(to)}.`, 'Choose another name.');
  requireUnspoken(to, usersOfField(model, type.name, to));
  const walk = walkOf(model, fieldSpeller(type.name, from, to));
  const owner: Subject = { kind: 'type', name: type.name };
  const notes = applyNameChange(draft, {
    from,
    to,
    referent: { record_type: type.name, field: from },
    steps: stepsReaching(model, owner),
    does: (does) => walk.does(does),
    bench: (bench) => walk.bench(bench),
    define: () => draft.update('type', type.name, { ...type, fields: withKey(type.fields, from, to) }),
  });
  return [...notes, ...deviceNotes(model, owner, from)];
}
