import { allows } from '@benchchain/chain';
import type { Report } from '@benchchain/checks';
import * as z from 'zod';
import type { Channel } from '../../driver.js';
import { LineEnd, lineDevice } from '../../line/address.js';
import { NUMBER_FORMATS, sizeOf } from '../../values/binary.js';
import { missingKeys } from '../../values/needs.js';
import { templateReports, withoutStrings } from '../../values/template.js';
import { Command } from '../../wiring/keys.js';

const queryOrNone = (preset: string) =>
  Command.default(preset).transform((text) => (text === 'none' ? undefined : text));

export const ScpiDevice = lineDevice({
  terminator: LineEnd.default('\n'),
  identity_query: queryOrNone('*IDN?'),
  error_query: queryOrNone('SYST:ERR?'),
});
export type ScpiDevice = z.infer<typeof ScpiDevice>;

export const ScpiRow = z.strictObject({
  query: Command.optional(),
  write: Command.optional(),
  /** The reply is a binary block of these. */
  block: z.enum([...NUMBER_FORMATS, 'text']).optional(),
  byte_order: z.enum(['big', 'little']).optional(),
});
export type ScpiRow = z.infer<typeof ScpiRow>;

export function isQuery(command: string): boolean {
  return withoutStrings(command).includes('?');
}

export function* checkScpiRow({ point, row }: Channel<ScpiRow>): Generator<Report> {
  const { query, write, block, byte_order } = row;
  yield* missingKeys(point, row, { read: ['query'], request: ['query'], set: ['write'] });
  if (query !== undefined) yield* templateReports({ query }, point, 'ask');
  if (write !== undefined && allows(point.access, 'set')) yield* templateReports({ write }, point, 'set');
  else if (write !== undefined) {
    yield {
      rule: 'wrong-access',
      path: ['write'],
      message: 'The point cannot be set.',
      fix: 'Put commands that prepare a query under before.',
    };
  }
  if (block === undefined) return;
  if (point.type.type !== (block === 'text' ? 'text' : 'list')) {
    const fix = 'Give the point list: true for numbers, or type: text for text.';
    yield { rule: 'wrong-type', path: ['block'], message: `A block of ${block} does not fit the point.`, fix };
  }
  if (block !== 'text' && sizeOf(block) > 1 && !byte_order) {
    yield { rule: 'missing-key', path: ['block'], message: `${block} needs byte_order.`, fix: 'Write big or little.' };
  }
}
