import { Literal, listOf, type Value } from '@benchchain/schema';
import * as z from 'zod';
import { type Channel, defineDriver } from '../driver.js';

const Row = z.strictObject({
  value: Literal.optional(),
  values: listOf(Literal).optional(),
  follows: z.string().optional(),
});
type Row = z.infer<typeof Row>;

/** A model of a unit. Each run starts it afresh. */
export const sim = defineDriver({
  name: 'sim',
  device: z.strictObject({}),
  row: Row,
  async open() {
    const held = new Map<string, Value>();
    const reads = new Map<string, number>();
    const next = ({ point, row }: Channel<Row>): unknown => {
      if (!row.values) return row.value ?? held.get(row.follows ?? point.name);
      const count = reads.get(point.name) ?? 0;
      reads.set(point.name, count + 1);
      return row.values[Math.min(count, row.values.length - 1)];
    };
    return {
      read: async (channel) => ({ value: next(channel) }),
      request: async (channel) => ({ value: next(channel) }),
      set: async ({ point }, value) => void held.set(point.name, value),
      listen: async (channel) => ({
        async collect() {
          const heard = next(channel) ?? [];
          return Array.isArray(heard) ? heard.map((item) => ({ at_ms: Number(item.at_ms), value: item.value })) : heard;
        },
      }),
      async close() {},
    };
  },
});
