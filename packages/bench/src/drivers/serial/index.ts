import { defineDriver } from '../../driver.js';
import { addressOf } from '../../line/address.js';
import { checkSerialRow, proposeSerial, SerialDevice, SerialRow } from './schema.js';

export const serial = defineDriver<SerialDevice, SerialRow>({
  name: 'serial',
  description:
    'Line protocols and consoles: query with a reply pattern, write with an ack pattern, and event patterns.',
  device: SerialDevice,
  row: SerialRow,
  takesCommands: true,
  address: addressOf,
  check: checkSerialRow,
  propose: proposeSerial,
  open: async (device, call) => (await import('./connection.js')).connect(device, call),
});
