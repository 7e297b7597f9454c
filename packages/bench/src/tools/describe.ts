import { defineOperation, matchesSearch, page, pageText, pagingKeys } from '@benchchain/operations';
import { type Bench, isSimulated, own, plural, Title } from '@benchchain/schema';
import * as z from 'zod';
import type { BenchHost } from '../host.js';
import { benchState, overviewOf, overviewText, toolset } from './overview.js';

const WHO_ANSWERS =
  'A bound point is served by its device, any other by the operator; in a dry run you may answer. Only a person starts a real run. ' +
  'Nobody here can know what a real unit would read, how the bench is wired, or whether a limit is right: a simulated or dry value is no evidence, so ask rather than invent.';
const MOST_BENCHES = 8;

function serverOf(bench: Bench, point: string): string {
  const device = own(bench.bindings, point)?.device;
  if (device === undefined) return 'operator';
  return `${device} (${own(bench.devices, device)?.driver === 'sim' ? 'simulation' : 'instrument'})`;
}

export const describeBench = (host: BenchHost) =>
  defineOperation({
    name: 'describe_bench',
    toolset: 'orientation',
    description: 'Who answers each data point on a bench (a device or the operator), and what nobody here can know.',
    effect: 'read',
    input: z.strictObject({ bench: Title.optional(), search: z.string().optional(), ...pagingKeys }),
    async run({ bench: name, search, ...paging }, context) {
      const model = await context.store.model();
      const state = name === undefined ? undefined : await benchState(name, host, context);
      const benches = state ? [state.wiring.bench] : model.all('bench').slice(0, MOST_BENCHES);
      const found = model.all('point').filter((point) => matchesSearch(search, point.name, point.description));
      const [points, info] = page(found, paging, ({ name: point, access, type, unit }) => ({
        ...{ point, access, type, unit },
        served_by: Object.fromEntries(benches.map((bench) => [bench.name, serverOf(bench, point)])),
        ceiling: state && own(state.wiring.bench.ceilings, point),
      }));
      return {
        summary: WHO_ANSWERS,
        bench: state && overviewOf(state, context),
        benches: benches.map((bench) => ({ name: bench.name, mode: isSimulated(bench) ? 'simulated' : 'real' })),
        benches_total: model.count('bench'),
        points,
        ...info,
      };
    },
    text(answer) {
      const { summary, bench, benches, benches_total, points } = answer;
      const named = benches.map(({ name, mode }) => `${name} (${mode})`).join(', ');
      const heading = bench
        ? overviewText(bench)
        : `${plural(benches_total, 'bench', 'benches')}: ${named || 'the operator serves every point'}.`;
      const lines = points.map(({ point, access, type, unit, served_by, ceiling }) => {
        const servers = Object.entries(served_by).map(([name, server]) => (bench ? server : `${server} on ${name}`));
        const limit = ceiling ? `; ceiling ${ceiling.min ?? 'none'} to ${ceiling.max ?? 'none'}` : '';
        return `${point} (${access}, ${unit ?? type}): ${servers.join(', ') || 'operator'}${limit}`;
      });
      return pageText(`${heading}\n${summary}`, lines, answer);
    },
  });

export const listBenches = (host: BenchHost) =>
  defineOperation({
    name: 'list_benches',
    toolset,
    description: 'List benches: simulated or real, their devices, and whether they are ready to run.',
    effect: 'read',
    input: z.strictObject(pagingKeys),
    async run(paging, context) {
      const names = (await context.store.model()).all('bench').map(({ name }) => name);
      const states = await Promise.all(names.map((name) => benchState(name, host, context)));
      const [benches, info] = page(states, paging, (state) => overviewOf(state, context));
      return { benches, ...info };
    },
    text: (list) => pageText(`${plural(list.total, 'bench', 'benches')}.`, list.benches.map(overviewText), list),
  });
