import { type Field, listed, quote, refuse, SCALAR_TYPES } from '@benchchain/schema';
import { describeSubject } from '../../edit/change.js';
import type { Draft } from '../../edit/draft.js';
import { requireLoaded, usersOf } from '../users.js';

/** Only points and other types name a type, so no line can come to mean something else. */
export function renameType(draft: Draft, name: string, to: string): string[] {
  const { model } = draft;
  const type = model.require('type', name).definition;
  const from = type.name;
  if (from === to) return [];
  requireLoaded(model, ['type', 'point']);
  const builtIn = (SCALAR_TYPES as readonly string[]).find((scalar) => scalar === from || scalar === to);
  if (builtIn) refuse('invalid', `${builtIn} is a built-in type.`, 'Choose another name.');
  const waiting = model.get('type', to) ? [] : usersOf(model, { kind: 'type', name: to });
  if (waiting.length > 0)
    refuse(
      'conflict',
      `${quote(to)} is already named by the ${listed(waiting.map(describeSubject))}.`,
      'Choose another name.',
    );
  const follow = <T extends Field>(field: T): T => (field.type === from ? { ...field, type: to } : field);
  const followAll = (fields: Record<string, Field>): Record<string, Field> =>
    Object.fromEntries(Object.entries(fields).map(([key, field]) => [key, follow(field)]));
  draft.update('type', from, { ...type, name: to });
  for (const user of usersOf(model, { kind: 'type', name: from })) {
    const [other, point] = [model.get('type', user.name), model.get('point', user.name)];
    if (user.kind === 'type' && other) draft.update('type', other.name, { ...other, fields: followAll(other.fields) });
    else if (point)
      draft.update('point', point.name, {
        ...follow(point),
        parameters: point.parameters && followAll(point.parameters),
      });
  }
  return [];
}
