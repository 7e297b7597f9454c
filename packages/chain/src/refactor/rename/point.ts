import { listed, quote, refuse } from '@benchchain/schema';
import type { Draft } from '../../edit/draft.js';
import { stepsUsing } from '../../uses.js';
import { benchNames, renameInBench } from '../bench.js';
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
  const follow = (named: string): string => (named === from ? to : named);
  return applyNameChange(draft, {
    from,
    to,
    steps: [...stepsUsing(model, from), ...stepsUsing(model, to)],
    referent: { point: from },
    does(does) {
      if (does.type === 'script') return { ...does, points: does.points?.map(follow) };
      return 'point' in does ? { ...does, point: follow(does.point) } : does;
    },
    bench: (bench) => renameInBench(bench, from, to),
    define: () => draft.update('point', from, { ...point, name: to }),
  });
}
