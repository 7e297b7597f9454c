import { defineDriver } from '../../driver.js';
import { addressOf } from '../../line/address.js';
import { checkModbusRow, proposeModbus } from './check.js';
import { ModbusDevice, ModbusRow } from './schema.js';

export const modbus = defineDriver<ModbusDevice, ModbusRow>({
  name: 'modbus',
  description: 'Modbus TCP and RTU: a register number, or a table and a wire address, with a type and a word order.',
  device: ModbusDevice,
  row: ModbusRow,
  address: addressOf,
  busKeys: ['unit_id'],
  check: checkModbusRow,
  propose: proposeModbus,
  open: async (device, call) => (await import('./connection.js')).connect(device, call),
});
