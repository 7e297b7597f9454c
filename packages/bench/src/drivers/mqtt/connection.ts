import { randomUUID } from 'node:crypto';
import { compilePattern } from '@benchchain/chain';
import { quote, type Value } from '@benchchain/schema';
import type { Channel, Connection, DriverCall, Hear, Listener, OpenCall, Sample } from '../../driver.js';
import { LATE_MS } from '../../line/waiter.js';
import { pickJson, sampleOf } from '../../values/json.js';
import { needed } from '../../values/needs.js';
import { fill, inCommand, inJson, inTopic, type Spelling } from '../../values/template.js';
import { Broker, type Message } from './broker.js';
import type { MqttDevice, MqttRow } from './schema.js';

type Row = Channel<MqttRow>;
type Pending = { text?: string };

const alone: Spelling = (value) => (typeof value === 'string' ? value : JSON.stringify(value));

export class MqttConnection implements Connection<MqttRow> {
  readonly #broker: Broker;
  /** Requests without an id or a reply, by reply topic. The next message there belongs to the oldest. */
  readonly #owed = new Map<string, Pending[]>();
  #online: boolean | undefined;
  #absences = 0;

  constructor(
    private readonly device: MqttDevice,
    { secret }: OpenCall,
  ) {
    this.#broker = new Broker(device, device.password && secret(device.password));
  }

  get lost(): Error | undefined {
    return this.#broker.waiter.lost;
  }

  async open(call: DriverCall): Promise<void> {
    const { status } = this.device;
    await this.#broker.open(call);
    if (!status) return;
    this.#broker.on(status.topic, ({ text }) => {
      this.#online = text.trim() === status.online;
      if (!this.#online) this.#absences++;
    });
    await this.#broker.subscribe(status.topic, call);
    const online = await this.#broker.waiter.until(() => this.#online || undefined, call, call.timeoutMs);
    if (!online) throw new Error(`${status.topic} does not say ${quote(status.online)}.`);
  }

  async read(channel: Row, call: DriverCall): Promise<Sample> {
    const { point, row } = channel;
    if (row.topic === undefined && point.access === 'read') return this.request(channel, {}, call);
    const message = await this.#first(needed(row.topic, 'topic'), ({ retained }) => row.retained || !retained, call);
    return { ...sampleOf(message.text, row.pick, point), marks: message.retained ? ['retained'] : undefined };
  }

  async request({ point, row }: Row, parameters: Record<string, Value>, call: DriverCall): Promise<Sample> {
    return sampleOf(await this.#ask(row, parameters, '', call), row.pick, point);
  }

  async set({ row }: Row, value: Value, call: DriverCall): Promise<void> {
    if (row.ack === undefined) {
      await this.#broker.publish(...outgoing(row, { value }, '{value}'), call);
      if (this.#online === false) throw new Error('The broker took the message, but the device is offline.');
      return;
    }
    const reply = await this.#ask(row, { value }, '{value}', call);
    if (!compilePattern(row.ack).matches(reply.trim())) throw new Error(`It answered ${quote(reply)}.`);
  }

  async listen({ point, row }: Row, hear: Hear, call: DriverCall): Promise<Listener> {
    const topic = needed(row.topic, 'topic');
    const absences = this.#online === false ? -1 : this.#absences;
    // A retained message is from before the listening began.
    const stop = this.#broker.on(topic, ({ text, retained }) => retained || hear(sampleOf(text, row.pick, point)));
    await this.#broker.subscribe(topic, call);
    const confirm = async (closing: DriverCall): Promise<void> => {
      await this.#broker.subscribe(topic, closing);
      if (this.#absences !== absences) throw new Error('The device was offline, so its silence says nothing.');
    };
    return { stop, confirm };
  }

  close(): Promise<void> {
    return this.#broker.close();
  }

  async #first(
    topic: string,
    wanted: (message: Message) => boolean,
    call: DriverCall,
    then?: () => Promise<void>,
  ): Promise<Message> {
    let first: Message | undefined;
    const stop = this.#broker.on(topic, (message) => {
      if (wanted(message)) first ??= message;
    });
    call.signal.addEventListener('abort', stop);
    try {
      await this.#broker.subscribe(topic, call);
      await then?.();
      return (await this.#broker.waiter.until(() => first, call)) as Message;
    } finally {
      stop();
    }
  }

  async #ask(row: MqttRow, values: Record<string, Value>, preset: string, call: DriverCall): Promise<string> {
    const broker = this.#broker;
    const reply = needed(row.reply, 'reply');
    const id = randomUUID();
    const message = outgoing(row, row.correlate ? { ...values, id } : values, preset);
    if (row.correlate) {
      const isOurs = ({ text }: Message): boolean => pickJson(text, row.correlate) === id;
      return (await this.#first(reply, isOurs, call, () => broker.publish(...message, call))).text;
    }
    const owed = await this.#owedOn(reply, call);
    if (owed.length > 0)
      await broker.waiter.until(() => owed.length === 0 || undefined, call, Math.max(LATE_MS, call.timeoutMs));
    const pending: Pending = {};
    owed.push(pending);
    await broker.publish(...message, call);
    return (await broker.waiter.until(() => pending.text, call)) as string;
  }

  async #owedOn(reply: string, call: DriverCall): Promise<Pending[]> {
    const known = this.#owed.get(reply);
    if (known) return known;
    const owed: Pending[] = [];
    await this.#broker.subscribe(reply, call);
    this.#broker.on(reply, ({ text, retained }) => retained || Object.assign(owed.shift() ?? {}, { text }));
    this.#owed.set(reply, owed);
    return owed;
  }
}

function outgoing(row: MqttRow, values: Record<string, Value>, preset: string): [topic: string, payload: string] {
  const template = row.payload ?? preset;
  const spelling = /^\s*(\[|\{\s*")/.test(template) ? inJson : /^\{[^{}]+\}$/.test(template) ? alone : inCommand;
  return [fill(needed(row.publish, 'publish'), values, inTopic), fill(template, values, spelling)];
}
