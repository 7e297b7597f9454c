import { messageOf, quote, type Value } from '@benchchain/schema';
import type { Connection, DriverCall, OpenCall } from '../../driver.js';
import { sampleOf } from '../../values/json.js';
import { needed } from '../../values/needs.js';
import { fill, inJson, inUrl } from '../../values/template.js';
import { type HttpDevice, type HttpRow, SENDING } from './schema.js';

const MOST_BYTES = 16 * 1024 * 1024;

export async function connect(device: HttpDevice, opening: OpenCall): Promise<Connection<HttpRow>> {
  const headers = new Headers({ accept: 'application/json', 'content-type': 'application/json' });
  if (device.token) headers.set('authorization', `Bearer ${opening.secret(device.token)}`);
  for (const [name, value] of Object.entries(device.headers)) {
    headers.set(name, typeof value === 'string' ? value : opening.secret(value));
  }
  // A redirect would take the secrets, or a write, to a place that nobody commissioned.
  const send = (method: string, path: string, body: string | undefined, { signal }: DriverCall): Promise<Response> =>
    fetch(device.url.replace(/\/$/, '') + path, { method, body, headers, signal, redirect: 'manual' }).catch(
      (error) => {
        throw new Error(messageOf(error?.cause?.errors?.[0] ?? error?.cause ?? error));
      },
    );
  const exchange = async (
    row: HttpRow,
    values: Record<string, Value>,
    call: DriverCall,
    only?: 'get',
  ): Promise<string> => {
    const key = only ?? SENDING.find((name) => row[name] !== undefined) ?? 'get';
    const [method, path] = [key.toUpperCase(), fill(needed(row[key], key), values, inUrl)];
    const body = key === 'get' || row.body === undefined ? undefined : fill(row.body, values, inJson);
    const response = await send(method, path, body, call);
    const text = await textOf(response);
    if (!response.ok)
      throw new Error(`${method} ${path} gave status ${response.status}: ${quote(opening.blank(text))}`);
    return text;
  };
  // Any status shows that something is there.
  await (await send('HEAD', '/', undefined, opening)).body?.cancel();
  return {
    read: async ({ point, row }, call) =>
      sampleOf(await exchange(row, {}, call, point.access === 'set_and_read' ? 'get' : undefined), row.pick, point),
    request: async ({ point, row }, parameters, call) =>
      sampleOf(await exchange(row, parameters, call), row.pick, point),
    async set({ point, row }, value, call) {
      if (point.access === 'set_and_read') needed(row.post ?? row.put ?? row.patch, 'post, put or patch');
      await exchange(row, { value }, call);
    },
    async close() {},
  };
}

async function textOf({ body }: Response): Promise<string> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of (body ?? []) as AsyncIterable<Uint8Array>) {
    size += chunk.length;
    if (size > MOST_BYTES) throw new Error(`Its answer is larger than the limit of ${MOST_BYTES} bytes.`);
    chunks.push(chunk);
  }
  return new TextDecoder().decode(Buffer.concat(chunks));
}
