import { sameData, type Value } from '@benchchain/schema';
import type ModbusRTU from 'modbus-serial';
import type { Channel, Connection, DriverCall } from '../../driver.js';
import { needing } from '../../line/library.js';
import { opened } from '../../line/opened.js';
import type { Bus } from './bus.js';
import { fromWords, toWords } from './registers.js';
import { RtuBus } from './rtu-bus.js';
import { holdsBits, type ModbusDevice, type ModbusRow, type Span, spanOf } from './schema.js';
import { TcpBus } from './tcp-bus.js';

type Row = Channel<ModbusRow, ModbusDevice>;

const READERS = {
  coil: 'readCoils',
  discrete: 'readDiscreteInputs',
  input: 'readInputRegisters',
  holding: 'readHoldingRegisters',
} as const;

export async function connect(device: ModbusDevice, opening: DriverCall): Promise<Connection<ModbusRow, ModbusDevice>> {
  const { default: Client } = await import('modbus-serial').catch(needing('modbus-serial'));
  const bus = await opened<Bus>(
    device.tcp && !device.rtu_over_tcp ? new TcpBus(device.tcp, Client) : new RtuBus(device, Client),
    opening,
  );
  return {
    get lost() {
      return bus.lost;
    },
    async read(channel, call) {
      const { row, point } = channel;
      const span = spanOf(row);
      const words = await readSpan(bus, channel, span, call);
      const values = holdsBits(span.table) ? words : fromWords(words, row);
      if (point.type.type === 'list') return { value: values };
      return { value: point.type.type === 'text' ? String(values[0]) : values[0] };
    },
    set: (channel, value, call) => write(bus, channel, value, call),
    close: () => bus.close(),
  };
}

async function readSpan(
  bus: Bus,
  { device }: Row,
  { table, address, length }: Span,
  call: DriverCall,
): Promise<number[]> {
  const { data } = await bus.ask<{ data: (number | boolean)[] }>(
    device.unit_id,
    (client) => client[READERS[table]](address, length),
    call,
  );
  // Bits come in whole bytes.
  return holdsBits(table) ? data.slice(0, length).map(Number) : (data as number[]);
}

async function write(bus: Bus, channel: Row, value: Value, call: DriverCall): Promise<void> {
  const { row, device } = channel;
  const span = spanOf(row);
  const values = Array.isArray(value) ? value : [value];
  if (Array.isArray(value) && value.length !== row.count)
    throw new Error(`The row takes ${row.count} values, not ${value.length}.`);
  const [held] = row.bit === undefined ? [] : await readSpan(bus, channel, span, call);
  const words = holdsBits(span.table)
    ? values.flatMap((item) => toWords([item], { ...row, bit: 0 }))
    : toWords(values, row, held);
  const { address } = await bus.ask(device.unit_id, (client) => send(client, span, words, row), call);
  if (address !== span.address) throw new Error(`It acknowledged address ${address} instead of ${span.address}.`);
  if (!row.verify) return;
  const [wanted, found] = [words, await readSpan(bus, channel, span, call)].map((list) => fromWords(list, row));
  if (!sameData(wanted, found)) throw new Error(`${wanted} was written, but it holds ${found}.`);
}

function send(
  client: ModbusRTU,
  { table, address }: Span,
  words: number[],
  row: ModbusRow,
): Promise<{ address: number }> {
  const [only = 0] = words;
  const single = words.length === 1 && !row.write_multiple;
  if (table === 'holding') return single ? client.writeRegister(address, only) : client.writeRegisters(address, words);
  return single ? client.writeCoil(address, only === 1) : client.writeCoils(address, words.map(Boolean));
}
