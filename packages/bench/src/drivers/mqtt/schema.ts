import { allows, type ResolvedPoint } from '@benchchain/chain';
import type { Report } from '@benchchain/checks';
import { Flag, Scalar } from '@benchchain/schema';
import * as z from 'zod';
import type { Channel, Proposal } from '../../driver.js';
import { missingKeys } from '../../values/needs.js';
import { templateReports } from '../../values/template.js';
import { Pattern, Secret, serverUrl } from '../../wiring/keys.js';

const Topic = z.string().regex(/^[^\p{Cc}+#]+$/u, 'must be one topic, without the wildcards + and #');

export const MqttDevice = z.strictObject({
  url: serverUrl('mqtt', 'mqtts', 'ws', 'wss'),
  username: z.string().optional(),
  password: Secret.optional(),
  /** Goes before every topic. Devices with different prefixes can be in different runs at once. */
  prefix: Topic.default(''),
  /** Where the device, or its last will, says whether it is there. */
  status: z.strictObject({ topic: Topic, online: Scalar.default('online') }).optional(),
});
export type MqttDevice = z.infer<typeof MqttDevice>;

export const MqttRow = z.strictObject({
  /** Where readings or events come. */
  topic: Topic.optional(),
  /** Takes a message that the broker kept from earlier as a reading. */
  retained: Flag.default(false),
  publish: Topic.optional(),
  payload: Scalar.optional(),
  /** Where the answer to what was published comes. */
  reply: Topic.optional(),
  /** What that answer must be for a set to count. */
  ack: Pattern.optional(),
  /** The field in which the answer repeats the payload's `{id}`. */
  correlate: z.string().optional(),
  pick: z.string().optional(),
});
export type MqttRow = z.infer<typeof MqttRow>;

export function* checkMqttRow({ point, row }: Channel<MqttRow>): Generator<Report> {
  const sets = allows(point.access, 'set');
  const { publish, payload = sets ? '{value}' : '', reply, ack, correlate } = row;
  const asking = ['publish', 'reply'];
  const set = ack === undefined && reply === undefined ? ['publish'] : [...asking, 'ack'];
  yield* missingKeys(point, row, { read: ['topic|publish'], events: ['topic'], request: asking, set });
  if (publish === undefined) return;
  yield* templateReports({ payload, publish }, point, sets ? 'set' : 'ask', correlate ? { id: { type: 'text' } } : {});
  if (point.access === 'read' && reply === undefined) {
    yield {
      rule: 'missing-key',
      path: ['publish'],
      message: 'A read that publishes needs reply.',
      fix: 'Name the topic of the answer.',
    };
  }
}

export function proposeMqtt({ name, access, parameters }: ResolvedPoint): Proposal[] {
  const fields = ['id', ...Object.keys(parameters.fields)].map((field) => `"${field}": {${field}}`);
  const [read, set] = [{ topic: name }, { publish: `${name}/set` }];
  const request = {
    publish: `${name}/get`,
    payload: `{${fields.join(', ')}}`,
    reply: name,
    correlate: 'id',
    pick: 'value',
  };
  const row = { read, events: read, set, set_and_read: { ...read, ...set }, request }[access];
  return [{ row, note: "A shape only: write the device's own topics." }];
}
