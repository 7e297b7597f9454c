import { defineDriver } from '../../driver.js';
import { addressOf } from '../../line/address.js';
import { opened } from '../../line/opened.js';
import { proposeScpi } from './catalogue.js';
import { checkScpiRow, ScpiDevice, ScpiRow } from './schema.js';

export const scpi = defineDriver<ScpiDevice, ScpiRow>({
  name: 'scpi',
  description: 'SCPI instruments on a raw socket or a serial port: query reads, and write sets with {value}.',
  device: ScpiDevice,
  row: ScpiRow,
  takesCommands: true,
  address: addressOf,
  check: checkScpiRow,
  propose: proposeScpi,
  async open(device, call) {
    const { Instrument } = await import('./instrument.js');
    return opened(new Instrument(device), call);
  },
});
