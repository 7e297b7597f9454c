import { defineOperation } from '@benchchain/operations';
import * as z from 'zod';
import type { Driver } from '../driver.js';
import { type BenchHost, driversOf } from '../host.js';
import { STOCK_DRIVER_NAMES } from '../stock-drivers.js';
import { DeviceKeys, RowKeys } from '../wiring/keys.js';
import { keysOf } from '../wiring/parse.js';
import { toolset } from './overview.js';

export interface KeyInfo {
  name: string;
  required: boolean;
  /** The values, where it takes one of a few. */
  options?: string[];
}

function keyInfos(own: z.ZodType | undefined, common: z.ZodObject, { takesCommands }: Driver): KeyInfo[] {
  const shape: Record<string, z.ZodType> = { ...common.shape, ...(own as z.ZodObject | undefined)?.shape };
  return [...new Set([...keysOf(own), ...keysOf(common)])]
    .filter((name) => takesCommands || !['on_open', 'on_close', 'before'].includes(name))
    .map((name) => {
      const schema = shape[name] as z.ZodType;
      const issue = schema.safeParse('').error?.issues[0];
      const options = issue?.code === 'invalid_value' ? issue.values.map(String) : undefined;
      return { name, required: !schema.safeParse(undefined).success, options };
    });
}

export const listDrivers = (host: BenchHost) =>
  defineOperation({
    name: 'list_drivers',
    toolset,
    description: 'The drivers that are installed, with the keys of their devices and of their rows.',
    effect: 'read',
    only: ['person'],
    input: z.strictObject({}),
    async run(_, { store }) {
      const model = await store.model();
      const names = typeof host.drivers === 'function' ? STOCK_DRIVER_NAMES : host.drivers.map(({ name }) => name);
      const offered = { devices: Object.fromEntries(names.map((driver) => [driver, { driver }])) };
      const found = await driversOf([offered, ...model.all('bench')], host.drivers, model);
      const drivers = [...found.values()]
        .filter((driver) => typeof driver !== 'string')
        .map((driver) => ({
          name: driver.name,
          description: driver.description,
          device_keys: keyInfos(driver.device, DeviceKeys, driver),
          row_keys: keyInfos(driver.row, RowKeys, driver),
        }));
      return { drivers };
    },
    text: ({ drivers }) => drivers.map(({ name, description = '' }) => `${name}: ${description}`).join('\n'),
  });
