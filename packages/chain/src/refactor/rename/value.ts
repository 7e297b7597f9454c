import { didYouMean, isMistake, listed, own, parseQuantity, quote, refuse, type Step } from '@benchchain/schema';
import type { Subject } from '../../edit/change.js';
import type { Draft } from '../../edit/draft.js';
import type { Model } from '../../model.js';
import { Matcher } from '../../sentences/matcher.js';
import { fillParameters, parametersIn, parseTemplate } from '../../sentences/template.js';
import { linesMatching } from '../places.js';
import { stepsReaching } from '../users.js';
import { withKey } from '../words.js';
import { applyNameChange } from './apply.js';
import { requireField } from './field.js';
import { deviceNotes, requireUnspoken, respelt, walkOf } from './respell.js';
import { type LineRewrite, planRewording } from './rewrite-uses.js';
import type { Speller } from './walk.js';

/** What has named values: a point, or a field of a record type. */
export type Slot = { point: string } | { type: string; field: string; point?: undefined };

function valueSpeller(values: object, from: string, to: string): Speller {
  return { value: (written, at) => (written === from && at === values ? to : written) };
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
  const owner: Subject =
    slot.point === undefined ? { kind: 'type', name: slot.type } : { kind: 'point', name: slot.point };
  requireUnspoken(to, respelt(model, owner, valueSpeller(values, to, '?')));
  const steps = stepsReaching(model, owner);
  const walk = walkOf(model, valueSpeller(values, from, to));
  const renamed = { values: withKey(values, from, to) };
  const notes = applyNameChange(draft, {
    from,
    to,
    referent: { values, value: from },
    steps,
    does: (does) => walk.does(does),
    bench: (bench) => walk.bench(bench),
    lines: planValueLines(model, steps, values, from, to),
    define() {
      if (slot.point !== undefined)
        return draft.update('point', slot.point, { ...model.require('point', slot.point).definition, ...renamed });
      const type = model.require('type', slot.type).definition;
      draft.update('type', type.name, { ...type, fields: { ...type.fields, [slot.field]: { ...holder, ...renamed } } });
    },
  });
  return [...notes, ...deviceNotes(model, owner, from)];
}

function planValueLines(model: Model, steps: readonly Step[], values: object, from: string, to: string): LineRewrite {
  const feeding = new Map<Step, Set<string>>();
  for (const step of steps) {
    const value = (written: string, at: object): string => {
      for (const name of at === values ? parametersIn(written) : [])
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
