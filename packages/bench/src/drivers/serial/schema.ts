import { compilePattern, type ResolvedPoint } from '@benchchain/chain';
import type { Report } from '@benchchain/checks';
import { listed } from '@benchchain/schema';
import * as z from 'zod';
import type { Channel, Proposal } from '../../driver.js';
import { LineEnd, lineDevice } from '../../line/address.js';
import { missingKeys } from '../../values/needs.js';
import { templateReports } from '../../values/template.js';
import { Command, Pattern, TimeLimit } from '../../wiring/keys.js';

export const SerialDevice = lineDevice({
  terminator: LineEnd.default('\n'),
  /** What ends the device's lines, where that is neither CR nor LF. */
  reply_end: z.string().min(1).optional(),
  /** Text that the device prints, without a line end, when it waits for a command. */
  prompt: z.string().min(1).optional(),
  /** The line that says it has started. Nothing is sent before it. */
  ready: Pattern.optional(),
  ready_timeout: TimeLimit.default(10_000),
  /** The line that acknowledges a write or a command. */
  ack: Pattern.optional(),
  /** The line that turns one down. */
  error: Pattern.optional(),
  /** A harmless exchange, which shows that the device is alive and has no reply left to send. */
  ping: z.strictObject({ query: Command, reply: Pattern }).optional(),
});
export type SerialDevice = z.infer<typeof SerialDevice>;

export const SerialRow = z.strictObject({
  query: Command.optional(),
  reply: Pattern.optional(),
  write: Command.optional(),
  ack: Pattern.optional(),
  event: Pattern.optional(),
});
export type SerialRow = z.infer<typeof SerialRow>;

export function* checkSerialRow({ point, row }: Channel<SerialRow>): Generator<Report> {
  const { query, write } = row;
  yield* missingKeys(point, row, {
    read: ['query', 'reply'],
    request: ['query', 'reply'],
    set: ['write'],
    events: ['event'],
  });
  if (query !== undefined) yield* templateReports({ query }, point, 'ask');
  if (write !== undefined) yield* templateReports({ write }, point, 'set');
  const fields = point.type.type === 'record' ? Object.keys(point.type.fields) : [];
  for (const key of ['reply', 'event'] as const) {
    const groups = row[key] === undefined ? 1 : compilePattern(row[key]).groupCount();
    if (groups <= 1 || groups === fields.length) continue;
    const fix = fields.length > 0 ? `Write one for each of ${listed(fields)}.` : 'Write (?:...) for all but the value.';
    yield { rule: 'bad-pattern', path: [key], message: `${key} has ${groups} groups.`, fix };
  }
}

export function proposeSerial({ name, access, parameters }: ResolvedPoint): Proposal[] {
  const reply = `${name.replaceAll('.', '\\.')}=(.+)`;
  const given = Object.keys(parameters.fields).map((parameter) => ` {${parameter}}`);
  const [read, set] = [
    { query: `${name}?${given.join('')}`, reply },
    { write: `${name} {value}`, ack: 'OK' },
  ];
  const events: Proposal['row'] = { event: reply };
  const row = { read, request: read, set, set_and_read: { ...read, ...set }, events }[access];
  return [{ row, note: "A shape only: write the device's own commands. A pattern must match a whole line." }];
}
