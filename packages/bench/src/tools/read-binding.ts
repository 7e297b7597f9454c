import { writeYaml } from '@benchchain/chain';
import { defineOperation, page, pageText, pagingKeys } from '@benchchain/operations';
import { type Bench, formatFinding, listed, own, Title } from '@benchchain/schema';
import * as z from 'zod';
import type { BenchHost } from '../host.js';
import { findingsOf } from '../wiring/findings.js';
import { SECRET_NAME } from '../wiring/keys.js';
import { benchState, toolset } from './overview.js';

const MOST_LISTED = 20;
const MOST_FINDINGS = 5;

/** A secret that was written into the file by mistake is a finding, and is not passed on. */
function withoutSecrets(devices: Bench['devices'] = {}): NonNullable<Bench['devices']> {
  const blank = (key: string, value: unknown): unknown => {
    if (typeof value !== 'string' || key === 'env') return value;
    return SECRET_NAME.test(key) ? '[secret]' : value.replace(/\/\/[^/]*@/, '//[secret]@');
  };
  return JSON.parse(JSON.stringify(devices, blank));
}

export const readBinding = (host: BenchHost) =>
  defineOperation({
    name: 'read_binding',
    toolset,
    description: "Read a bench's devices, binding rows, ceilings, safe state, unbound points and findings.",
    effect: 'read',
    input: z.strictObject({ bench: Title, point: z.string().optional(), ...pagingKeys }),
    async run({ bench: name, point: only, ...paging }, context) {
      const { model, wiring } = await benchState(name, host, context);
      if (only !== undefined) model.require('point', only);
      const { devices, bindings = {}, ceilings, safe_state = [] } = wiring.bench;
      const wanted = model.all('point').filter((point) => only === undefined || point.name === only);
      const unbound = wanted.map((point) => point.name).filter((point) => !own(bindings, point));
      const names = Object.keys({ ...bindings, ...ceilings }).filter((point) => only === undefined || point === only);
      const [rows, info] = page(names, paging, (point) => ({
        point,
        row: own(bindings, point),
        ceiling: own(ceilings, point),
      }));
      const findings = findingsOf(wiring, model);
      return {
        bench: wiring.bench.name,
        devices: withoutSecrets(devices),
        rows,
        safe_state,
        unbound: unbound.slice(0, paging.limit ?? MOST_LISTED),
        unbound_total: unbound.length,
        findings: findings.slice(0, paging.limit ?? MOST_FINDINGS),
        findings_total: findings.length,
        ...info,
      };
    },
    text(answer) {
      const { bench, devices, rows, safe_state, unbound, unbound_total, findings, findings_total, total } = answer;
      const lines = [
        ...findings.map(formatFinding),
        writeYaml({ devices, safe_state }),
        ...rows.map(
          ({ point, row, ceiling }) =>
            `${point}: ${row ? JSON.stringify(row) : 'no row'}${ceiling ? `, ceiling ${JSON.stringify(ceiling)}` : ''}`,
        ),
        `Served by the operator (${unbound_total}): ${listed(unbound, unbound.length) || 'none'}.`,
      ];
      return pageText(`${bench}: ${total} rows, ${findings_total} findings.`, lines, answer);
    },
  });
