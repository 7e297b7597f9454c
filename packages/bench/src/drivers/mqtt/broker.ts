import { abortable } from '@benchchain/schema';
import type { MqttClient } from 'mqtt';
import type { DriverCall } from '../../driver.js';
import { needing } from '../../line/library.js';
import { Waiter } from '../../line/waiter.js';
import type { MqttDevice } from './schema.js';

export interface Message {
  text: string;
  retained: boolean;
}

export type Handler = (message: Message) => void;

/** One session with a broker. It never reconnects by itself, since that would send writes again and hide gaps. */
export class Broker {
  readonly waiter = new Waiter();
  readonly #handlers = new Map<string, Set<Handler>>();
  #client: MqttClient | undefined;

  constructor(
    private readonly device: MqttDevice,
    private readonly password: string | undefined,
  ) {}

  async open(call: DriverCall): Promise<void> {
    const { connect } = await import('mqtt').catch(needing('mqtt'));
    call.allow();
    const { url, username, prefix } = this.device;
    const client = connect(url, {
      username,
      password: this.password,
      reconnectPeriod: 0,
      resubscribe: false,
      queueQoSZero: false,
    });
    this.#client = client;
    client.on('error', (error) => this.waiter.lose(error));
    client.on('close', () => this.waiter.lose(new Error('The broker closed the connection.')));
    client.on('connect', () => this.waiter.wake());
    client.on('message', (topic, payload, { retain }) => {
      const handlers = this.#handlers.get(topic.slice(prefix.length)) ?? [];
      for (const handler of handlers) handler({ text: payload.toString(), retained: retain });
      this.waiter.wake();
    });
    await this.waiter.until(() => client.connected || undefined, call);
  }

  /** Gives the function that ends it. */
  on(topic: string, handler: Handler): () => void {
    const handlers = this.#handlers.get(topic) ?? new Set<Handler>();
    this.#handlers.set(topic, handlers.add(handler));
    return () => void handlers.delete(handler);
  }

  /** Each time, the broker acknowledges it and sends the topic's retained message. */
  async subscribe(topic: string, call: DriverCall): Promise<void> {
    const [grant] = await this.#acknowledged(call, (client) =>
      client.subscribeAsync(this.device.prefix + topic, { qos: 0 }),
    );
    if (grant?.qos === 128) throw new Error(`The broker refused a subscription to ${topic}.`);
  }

  async publish(topic: string, payload: string, call: DriverCall): Promise<void> {
    await this.#acknowledged(call, (client) => client.publishAsync(this.device.prefix + topic, payload, { qos: 1 }));
  }

  async close(): Promise<void> {
    const client = this.#client;
    // An orderly end waits for acknowledgements, which a broker that has gone quiet never sends.
    await client?.endAsync(!client.connected || Object.keys(client.outgoing).length > 0);
  }

  #acknowledged<T>(call: DriverCall, send: (client: MqttClient) => Promise<T>): Promise<T> {
    call.allow();
    return abortable(send(this.#client as MqttClient), call.signal);
  }
}
