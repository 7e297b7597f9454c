import type { ResolvedPoint } from '@benchchain/chain';
import { type Literal, type ValueType, wholeNumber } from '@benchchain/schema';
import * as z from 'zod';
import { defineDriver, type Proposal } from '../../driver.js';
import { SimModel } from './model.js';
import { checkSimRow, SimRow } from './row.js';

/** A model of a unit. Each run starts it afresh. */
export const sim = defineDriver({
  name: 'sim',
  description: 'A model of a unit: fixed values, values that follow set points, noise, timed events and faults.',
  simulated: true,
  device: z.strictObject({ seed: wholeNumber().default(1) }),
  row: SimRow,
  check: checkSimRow,
  propose,
  open: async ({ seed }, { channels }) => new SimModel(seed, channels),
});

function propose({ access, type }: ResolvedPoint): Proposal[] {
  if (access === 'set' || access === 'set_and_read') return [{ row: {}, note: 'Accepts what is set.' }];
  const note =
    access === 'events'
      ? 'Reports nothing. Give [{at_ms, value}], or when: [{point, is|above|below, after, value}].'
      : 'Give what a good unit would: value, values (one a read), or follows a set point with gain and offset.';
  return [{ row: { value: access === 'events' ? [] : blank(type) }, note }];
}

function blank(type: ValueType): Literal {
  if (type.type === 'list') return [];
  if (type.type !== 'record') return { number: '0', integer: '0', boolean: 'false', text: 'text' }[type.type];
  return Object.fromEntries(Object.entries(type.fields).map(([name, field]) => [name, blank(field)]));
}
