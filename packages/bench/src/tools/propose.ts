import { defineOperation, page, pageText, pagingKeys } from '@benchchain/operations';
import { type BindingRow, own, plural, Title } from '@benchchain/schema';
import * as z from 'zod';
import type { BenchHost } from '../host.js';
import { RowKeys } from '../wiring/keys.js';
import { keysOf } from '../wiring/parse.js';
import type { Wiring } from '../wiring/wiring.js';
import { benchState, toolset } from './overview.js';

const MOST_CANDIDATES = 4;

function candidatesFor(name: string, { devices, point: find }: Wiring): { row: BindingRow; note: string }[] {
  const point = find(name);
  const offers = [...devices.values()].map(({ name: device, driver }) =>
    (point ? (driver.propose?.(point) ?? []) : []).map(({ row, note }, rank) => ({
      row: { device, ...row },
      note,
      rank,
    })),
  );
  // Each device's likeliest row comes before any device's second.
  const ranked = offers.flat().sort((a, b) => a.rank - b.rank);
  return ranked.slice(0, MOST_CANDIDATES).map(({ row, note }) => ({ row, note }));
}

export const proposeBinding = (host: BenchHost) =>
  defineOperation({
    name: 'propose_binding',
    toolset,
    description:
      "Suggest rows for a bench's unbound points from its drivers' catalogue. Writes nothing; only a person knows the wiring.",
    effect: 'read',
    input: z.strictObject({ bench: Title, point: z.string().optional(), ...pagingKeys }),
    async run({ bench, point: only, ...paging }, context) {
      const { model, wiring } = await benchState(bench, host, context);
      const points =
        only === undefined
          ? model.all('point').filter(({ name }) => !own(wiring.bench.bindings, name))
          : [model.require('point', only).definition];
      const [proposals, info] = page(points, paging, ({ name }) => ({
        point: name,
        candidates: candidatesFor(name, wiring),
      }));
      const drivers = [...wiring.drivers.values()].flatMap((driver) =>
        typeof driver === 'string'
          ? []
          : {
              name: driver.name,
              description: driver.description,
              row_keys: [...new Set([...keysOf(driver.row), ...keysOf(RowKeys)])],
            },
      );
      return { proposals, drivers, ...info };
    },
    text(answer) {
      const lines = [
        ...answer.proposals.flatMap(({ point, candidates }) => [
          `${point}:${candidates.length > 0 ? '' : ' nothing in the catalogue fits.'}`,
          ...candidates.map(({ row, note }) => `  ${JSON.stringify(row)} ${note}`),
        ]),
        ...answer.drivers.map(
          ({ name, description = '', row_keys }) => `${name}: ${description} Row keys: ${row_keys.join(', ')}.`,
        ),
      ];
      return pageText(`Proposals for ${plural(answer.total, 'point')}. Nothing was written.`, lines, answer);
    },
  });
