import type { Model } from '@benchchain/chain';
import { type Context, defineOperation } from '@benchchain/operations';
import { type Bench, type Device, isSimulated, messageOf, plural, refuseAll, Scalar, Title } from '@benchchain/schema';
import * as z from 'zod';
import type { BenchHost } from '../host.js';
import { needing } from '../line/library.js';
import { claimAll, releaseAll } from '../session/claims.js';
import type { Probe } from '../session/devices.js';
import { probeDevices, probeText } from '../session/probe.js';
import { wireBench } from '../wiring/findings.js';
import type { WiredDevice, Wiring } from '../wiring/wiring.js';
import { toolset } from './overview.js';

const MOST_ADDRESSES = 16;

export interface SerialPortInfo {
  path: string;
  manufacturer?: string;
  serial_number?: string;
  usb_id?: string;
}

export interface Discovered extends Probe {
  /** Absent for an address that was named. */
  bench?: string;
  /** For an address that was named: the device to write into a bench. */
  device?: Device;
}

async function serialPorts(notes: string[]): Promise<SerialPortInfo[]> {
  try {
    const { SerialPort } = await import('serialport').catch(needing('serialport'));
    return (await SerialPort.list()).map(({ path, manufacturer, serialNumber, vendorId, productId }) => {
      return { path, manufacturer, serial_number: serialNumber, usb_id: vendorId && `${vendorId}:${productId}` };
    });
  } catch (error) {
    notes.push(`The serial ports could not be listed: ${messageOf(error)}`);
    return [];
  }
}

function deviceAt(address: string, driver: string | undefined, baud: string): Device {
  if (address.includes('://'))
    return { driver: driver ?? (address.startsWith('http') ? 'http' : 'mqtt'), url: address };
  const place: Omit<Device, 'driver'> = /^(\/|COM\d+$)/i.test(address)
    ? { serial: { path: address, baud } }
    : { tcp: address };
  return { ...place, driver: driver ?? (address.endsWith(':502') ? 'modbus' : 'scpi') };
}

/** A device that is in use does not hide the others. Those are opened together, as an owed safe state has an order. */
async function probeFree(
  wiring: Wiring,
  { machine }: BenchHost,
  { signal }: Context,
  notes: string[],
): Promise<Probe[]> {
  const written = Object.entries(wiring.bench.devices ?? {});
  const errors = new Map<string, string>();
  const free: WiredDevice[] = [];
  for (const [name] of written) {
    const device = wiring.devices.get(name);
    try {
      if (!device)
        throw new Error(`${name} was not probed: its driver is not installed, or check finds a fault in it.`);
      releaseAll(claimAll([device], machine));
      free.push(device);
    } catch (error) {
      errors.set(name, messageOf(error));
    }
  }
  const probed = await probeDevices(wiring, machine, signal, free).catch((error) => {
    for (const { name } of free) errors.set(name, messageOf(error));
    return undefined;
  });
  notes.push(...(probed?.notes ?? []));
  return written.map(
    ([name, { driver }]) =>
      probed?.devices.find((probe) => probe.name === name) ?? { name, driver, error: errors.get(name) },
  );
}

function benchesToProbe(model: Model, bench: string | undefined, named: boolean): Bench[] {
  if (bench !== undefined) return [model.require('bench', bench).definition];
  return named ? [] : model.all('bench').filter((candidate) => !isSimulated(candidate));
}

export const discoverDevices = (host: BenchHost) =>
  defineOperation({
    name: 'discover_devices',
    toolset,
    description: "List serial ports, and probe the addresses named or else the benches' devices. It scans no network.",
    effect: 'run',
    only: ['person'],
    input: z.strictObject({
      addresses: z.array(Title).max(MOST_ADDRESSES).default([]),
      driver: Title.optional(),
      baud: Scalar.default('9600'),
      bench: Title.optional(),
    }),
    async run({ addresses, driver, baud, bench }, context) {
      const model = await context.store.model();
      const notes: string[] = [];
      const named = Object.fromEntries(addresses.map((address) => [address, deviceAt(address, driver, baud)]));
      const loose = await wireBench({ name: 'named addresses', devices: named }, host.drivers, model);
      refuseAll(loose.reports.map(({ message, fix }) => ({ code: 'invalid', message, fix })));
      const devices: Discovered[] = (await probeFree(loose, host, context, notes)).map((probe) => ({
        ...probe,
        device: named[probe.name],
      }));
      for (const held of benchesToProbe(model, bench, addresses.length > 0)) {
        const probes = await probeFree(await wireBench(held, host.drivers, model), host, context, notes);
        devices.push(...probes.map((probe) => ({ ...probe, bench: held.name })));
      }
      return { serial_ports: await serialPorts(notes), devices, notes };
    },
    text: ({ serial_ports, devices, notes }) =>
      [
        `${devices.filter(({ error }) => !error).length} of ${plural(devices.length, 'device')} opened.`,
        ...devices.map(
          (found) =>
            `  ${found.bench ? `${found.bench}: ` : ''}${probeText(found)}${found.device && !found.error ? `\n    ${JSON.stringify(found.device)}` : ''}`,
        ),
        `${plural(serial_ports.length, 'serial port')}; name one to probe it.`,
        ...serial_ports.map((port) => `  ${Object.values(port).filter(Boolean).join('  ')}`),
        ...notes,
      ].join('\n'),
  });
