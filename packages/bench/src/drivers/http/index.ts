import { defineDriver } from '../../driver.js';
import { checkHttpRow, HttpDevice, HttpRow, proposeHttp } from './schema.js';

export const http = defineDriver<HttpDevice, HttpRow>({
  name: 'http',
  description:
    'JSON over HTTP: get, post, put or patch names a path, body is sent, and pick takes a field of the answer.',
  device: HttpDevice,
  row: HttpRow,
  address: ({ url }) => new URL(url).href,
  check: checkHttpRow,
  propose: proposeHttp,
  open: async (device, call) => (await import('./connection.js')).connect(device, call),
});
