import { allows, type ResolvedPoint } from '@benchchain/chain';
import type { Report } from '@benchchain/checks';
import { mapOf, Scalar } from '@benchchain/schema';
import * as z from 'zod';
import type { Channel, Proposal } from '../../driver.js';
import { missingKeys } from '../../values/needs.js';
import { templateReports } from '../../values/template.js';
import { SECRET_NAME, Secret, serverUrl } from '../../wiring/keys.js';

const Headers = mapOf(z.union([z.string(), Secret], { error: 'must be text or { env: VARIABLE_NAME }' })).refine(
  (headers) => Object.entries(headers).every(([name, value]) => typeof value !== 'string' || !SECRET_NAME.test(name)),
  'must give a secret as { env: VARIABLE_NAME }',
);

export const HttpDevice = z.strictObject({
  url: serverUrl('http', 'https'),
  /** Sent as a bearer token. */
  token: Secret.optional(),
  headers: Headers.default({}),
});
export type HttpDevice = z.infer<typeof HttpDevice>;

/** An assistant may write rows, so a path cannot lead away from its device's URL. */
const Path = z
  .string()
  .regex(/^(?!.*\/(\.|%2e){2}([/?]|$))\/[^\s\\#]*$/i, 'must be a path that starts with /, without ..')
  .optional();

export const HttpRow = z.strictObject({
  get: Path,
  post: Path,
  put: Path,
  patch: Path,
  /** JSON with placeholders. */
  body: Scalar.optional(),
  pick: z.string().optional(),
});
export type HttpRow = z.infer<typeof HttpRow>;

export const SENDING = ['post', 'put', 'patch'] as const;

export function* checkHttpRow({ point, row }: Channel<HttpRow>): Generator<Report> {
  const sets = allows(point.access, 'set');
  const any = ['get|post|put|patch'];
  const methods = SENDING.filter((method) => row[method] !== undefined);
  yield* missingKeys(point, row, {
    read: sets ? ['get'] : any,
    request: any,
    set: point.access === 'set' ? any : [SENDING.join('|')],
  });
  if (methods.length + Number(row.get !== undefined && point.access !== 'set_and_read') > 1) {
    yield {
      message: 'It names more than one method.',
      fix: 'Keep one. Only a set_and_read point has get beside another.',
    };
  }
  const [method = 'get'] = methods;
  if (method === 'get' && row.body !== undefined)
    yield { path: ['body'], message: 'get sends no body.', fix: 'Use post or put.' };
  if (point.access === 'set_and_read') yield* templateReports({ get: row.get }, point, 'ask');
  if (row[method] === undefined || (point.access === 'set_and_read' && method === 'get')) return;
  yield* templateReports({ [method]: row[method], body: row.body }, point, sets ? 'set' : 'ask');
}

export function proposeHttp({ name, access, parameters }: ResolvedPoint): Proposal[] {
  if (access === 'events') return [];
  const query = Object.keys(parameters.fields).map(
    (parameter, index) => `${index ? '&' : '?'}${parameter}={${parameter}}`,
  );
  const [read, set] = [
    { get: `/${name}${query.join('')}`, pick: 'value' },
    { put: `/${name}`, body: '{"value": {value}}' },
  ];
  const row = { read, request: read, set, set_and_read: { ...read, ...set } }[access];
  return [{ row, note: "A shape only: write the device's own paths and fields." }];
}
