import { type Bench, listed, quote, refuse } from '@benchchain/schema';
import type { Draft } from '../../edit/draft.js';
import { stepsUsing } from '../../uses.js';
import { benchNames } from '../users.js';
import { withKey } from '../words.js';
import { applyNameChange } from './apply.js';

export function renamePoint(draft: Draft, name: string, to: string): string[] {
  const { model } = draft;
  const point = model.require('point', name).definition;
  const from = point.name;
  if (from === to) return [];
  const waiting = model.get('point', to) ? [] : model.all('bench').filter((bench) => benchNames(bench, to));
  if (waiting.length > 0) {
    const message = `${quote(to)} is already named by the bench ${listed(waiting.map((bench) => quote(bench.name)))}.`;
    refuse('conflict', message, 'Choose another name, or take it out there first.');
  }
  const follow = <T>(value: T): T | string => (value === from ? to : value);
  const bench = ({ bindings, ceilings, safe_state, ...rest }: Bench): Bench => {
    const rows = Object.entries(bindings ?? {}).map(([key, row]) => [
      follow(key),
      row.follows === from ? { ...row, follows: to } : row,
    ]);
    return {
      ...rest,
      bindings: bindings && Object.fromEntries(rows),
      ceilings: ceilings && withKey(ceilings, from, to),
      safe_state: safe_state?.map((entry) => ({ ...entry, point: follow(entry.point) })),
    };
  };
  return applyNameChange(draft, {
    from,
    to,
    steps: [...stepsUsing(model, from), ...stepsUsing(model, to)],
    does: (does) => ('point' in does ? { ...does, point: follow(does.point) } : does),
    bench,
    define: () => draft.update('point', from, { ...point, name: to }),
  });
}
