import { Flag, Scalar, wholeNumber } from '@benchchain/schema';
import * as z from 'zod';
import { lineDevice } from '../../line/address.js';
import { NUMBER_FORMATS, sizeOf } from '../../values/binary.js';

export const ModbusDevice = lineDevice({
  /** 0 would be a broadcast, which nobody acknowledges. */
  unit_id: wholeNumber(1, 255).default(1),
  /** For a gateway that passes RTU frames over TCP. */
  rtu_over_tcp: Flag.default(false),
  /** Whether the RS-485 adapter hears itself. Without it, that is learnt from the first read. */
  echo: Flag.optional(),
});
export type ModbusDevice = z.infer<typeof ModbusDevice>;

const TABLES = ['coil', 'discrete', 'input', 'holding'] as const;
export type Table = (typeof TABLES)[number];
const TABLE_BY_DIGIT: Record<string, Table> = { 0: 'coil', 1: 'discrete', 3: 'input', 4: 'holding' };

const Register = Scalar.transform((text, context) => {
  const table = /^\d{5,6}$/.test(text) ? TABLE_BY_DIGIT[text[0] as string] : undefined;
  const address = Number(text.slice(1)) - 1;
  if (table && address >= 0 && address <= 0xffff) return { table, address };
  context.addIssue({ code: 'custom', message: 'must be five or six digits, from 00001, 10001, 30001 or 40001' });
  return z.NEVER;
});

/** Kept as typed: hex shows that it is no register number written in the wrong place. */
const Address = Scalar.refine(
  (text) => /^(\d+|0x[\da-f]+)$/i.test(text) && Number(text) <= 0xffff,
  'must be 0 to 65535',
);

export const ModbusRow = z.strictObject({
  /** The number of a data sheet, counted from 1, whose first digit is its table. */
  register: Register.optional(),
  /** The number on the wire, counted from 0. */
  address: Address.optional(),
  table: z.enum(TABLES).optional(),
  type: z.enum([...NUMBER_FORMATS.filter((format) => sizeOf(format) > 1), 'text']).optional(),
  word_order: z.enum(['high_first', 'low_first']).optional(),
  /** Entries of a list, or registers of a text. */
  count: wholeNumber(1, 2000).optional(),
  /** The lowest bit of a field within a register, and that field's width. */
  bit: wholeNumber(0, 15).optional(),
  bits: wholeNumber(1, 16).default(1),
  round: Flag.default(false),
  /** Reads a write back. */
  verify: Flag.default(true),
  /** Writes a single value with function 15 or 16. */
  write_multiple: Flag.default(false),
});
export type ModbusRow = z.infer<typeof ModbusRow>;

/** Where a row's value is, and how many coils or registers it takes. */
export interface Span {
  table: Table;
  address: number;
  length: number;
}

export function holdsBits(table: Table): boolean {
  return table === 'coil' || table === 'discrete';
}

export function wordsPerValue({ type = 'uint16' }: ModbusRow): number {
  return type === 'text' ? 1 : sizeOf(type) / 2;
}

export function spanOf(row: ModbusRow): Span {
  const { table = 'holding', address = 0 } = row.register ?? row;
  return { table, address: Number(address), length: (row.count ?? 1) * wordsPerValue(row) };
}
