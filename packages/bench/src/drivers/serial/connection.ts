import { compilePattern, type ResolvedPoint } from '@benchchain/chain';
import type { Value } from '@benchchain/schema';
import type { Channel, Connection, DriverCall, Sample } from '../../driver.js';
import { opened } from '../../line/opened.js';
import { needed } from '../../values/needs.js';
import { fill, inCommand } from '../../values/template.js';
import { Console, fits } from './console.js';
import type { SerialDevice, SerialRow } from './schema.js';

export async function connect(device: SerialDevice, opening: DriverCall): Promise<Connection<SerialRow>> {
  const peer = await opened(new Console(device), opening);
  const request = async (
    { point, row }: Channel<SerialRow>,
    parameters: Record<string, Value>,
    call: DriverCall,
  ): Promise<Sample> => {
    const reply = needed(row.reply, 'reply');
    return sampleOf(await peer.ask(fill(needed(row.query, 'query'), parameters, inCommand), reply, call), reply, point);
  };
  const command = async (text: string, call: DriverCall, ack = device.ack): Promise<void> => {
    await (ack === undefined ? peer.send(text, call) : peer.ask(text, ack, call));
  };
  return {
    get lost() {
      return peer.line.lost;
    },
    request,
    command,
    read: (channel, call) => request(channel, {}, call),
    set: async ({ row }, value, call) => command(fill(needed(row.write, 'write'), { value }, inCommand), call, row.ack),
    async listen({ point, row }, hear) {
      const event = needed(row.event, 'event');
      const listener = (line: string): void => {
        if (fits(event, line)) hear(sampleOf(line, event, point));
      };
      peer.listeners.add(listener);
      // A line that was lost stays lost, so the bench has turned the call down before this is asked.
      return { confirm: (call) => peer.ping(call), stop: () => void peer.listeners.delete(listener) };
    },
    close: () => peer.close(),
  };
}

/** The pattern's one group, or the whole line. A record's fields take the groups of their names, or else in order. */
function sampleOf(line: string, pattern: string, { type }: ResolvedPoint): Sample {
  const expression = compilePattern(pattern);
  const match = expression.matcher(line);
  match.matches();
  const groups = expression.groupCount();
  const fields = type.type === 'record' ? Object.keys(type.fields) : [];
  if (groups === 0 || groups !== fields.length)
    return { value: match.group(Math.min(groups, 1)) ?? undefined, raw: line };
  const named = match.getNamedGroups();
  if (Object.keys(named).length > 0) return { value: { ...named }, raw: line };
  return { value: Object.fromEntries(fields.map((name, index) => [name, match.group(index + 1)])), raw: line };
}
