import { allows, type ResolvedPoint } from '@benchchain/chain';
import type { Report } from '@benchchain/checks';
import type { Channel, Proposal } from '../../driver.js';
import { missingKeys } from '../../values/needs.js';
import { entryType } from '../../wiring/conversion-reports.js';
import { holdsBits, type ModbusDevice, type ModbusRow, spanOf, wordsPerValue } from './schema.js';

type Fault = [found: unknown, key: string, message: string, fix: string];

export function* checkModbusRow({ point, row, device }: Channel<ModbusRow, ModbusDevice>): Generator<Report> {
  const place = ['register|address'];
  yield* missingKeys(point, row, { read: place, set: place });
  const { table, address, length } = spanOf(row);
  const [bits, sets, list] = [holdsBits(table), allows(point.access, 'set'), point.type.type === 'list'];
  const entry = entryType(point.type).type;
  const text = row.type === 'text';
  const most = bits ? (sets ? 1968 : 2000) : sets ? 123 : 125;
  const rtu = device.serial !== undefined || device.rtu_over_tcp;
  const faults: Fault[] = [
    [
      row.register && (row.address !== undefined || row.table),
      'register',
      'register names its table and address itself.',
      'Write register alone, or table with address.',
    ],
    [
      row.address !== undefined && !row.table,
      'address',
      'address needs a table.',
      'Add table: coil, discrete, input or holding.',
    ],
    [
      sets && (table === 'input' || table === 'discrete'),
      'table',
      `The ${table} table cannot be written.`,
      'Use a coil or a holding register.',
    ],
    [
      bits && (row.type || row.bit !== undefined),
      'type',
      `The ${table} table holds single bits.`,
      'Remove type and bit.',
    ],
    [
      !bits && !row.type && row.bit === undefined && entry !== 'boolean',
      'type',
      'A register needs its type.',
      'Add type, such as uint16, int16 or float32.',
    ],
    [
      wordsPerValue(row) > 1 && !row.word_order,
      'type',
      `${row.type} needs word_order, which differs between devices.`,
      'Write high_first or low_first.',
    ],
    [
      row.bit !== undefined && ((row.type ?? 'uint16') !== 'uint16' || list || row.bit + row.bits > 16),
      'bit',
      'bit and bits must lie within one uint16.',
      'Correct them.',
    ],
    [row.bit === undefined && row.bits > 1, 'bits', 'bits needs bit.', 'Give the lowest bit of the field.'],
    [
      (list || text) !== (row.count !== undefined),
      'count',
      'A list or a text needs count, and nothing else has one.',
      'Correct count, or the point.',
    ],
    [
      entry === 'record' || (text && point.type.type !== 'text'),
      'type',
      'The point does not fit the register.',
      'Bind a number, a boolean, a text or a list of numbers.',
    ],
    [
      length > most || address + length > 0x10000,
      'count',
      `One frame holds ${most} at most, below address 65536.`,
      'Split the point.',
    ],
    [
      sets && rtu && !row.verify && device.echo === undefined,
      'verify',
      "Without a read-back, an adapter's echo would pass for the acknowledgement.",
      'Write echo: true or echo: false on the device.',
    ],
  ];
  for (const [found, key, message, fix] of faults) if (found) yield { path: [key], message, fix };
  if (/^[134]\d{4}$/.test(String(row.address))) {
    const message = `address ${address} goes on the wire as it is, but looks like a register number.`;
    yield {
      severity: 'warning',
      path: ['address'],
      message,
      fix: `Write register: ${address}, or the address in hex if it is meant.`,
    };
  }
}

export function proposeModbus({ access, type }: ResolvedPoint): Proposal[] {
  if (access === 'events' || access === 'request' || entryType(type).type === 'record') return [];
  const reads = access === 'read';
  const counted: Proposal['row'] = type.type === 'list' || type.type === 'text' ? { count: '8' } : {};
  const row: Proposal['row'] =
    entryType(type).type === 'boolean'
      ? { register: reads ? '10001' : '00001' }
      : { register: reads ? '30001' : '40001', type: type.type === 'text' ? 'text' : 'int16' };
  return [
    {
      row: { ...row, ...counted },
      note: "A shape only: take register, type and scale from the device's register map.",
    },
  ];
}
