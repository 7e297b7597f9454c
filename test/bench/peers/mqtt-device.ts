import mqtt from 'mqtt';
import { onTestFinished } from 'vitest';

/** A device on a broker. `answer` gets each message to a topic under `in/`. */
export async function mqttDevice(url, answer, options = {}) {
  const client = await mqtt.connectAsync(url, { reconnectPeriod: 0, ...options });
  onTestFinished(() => void client.end(true));
  const heard = [];
  client.stream.setNoDelay();
  client.on('error', () => {});
  client.on('message', (topic, payload) => {
    heard.push(`${topic} ${payload}`);
    answer(topic, String(payload), client);
  });
  await client.subscribeAsync('in/#');
  return { client, heard, retain: (topic, payload) => client.publishAsync(topic, payload, { retain: true, qos: 1 }) };
}
