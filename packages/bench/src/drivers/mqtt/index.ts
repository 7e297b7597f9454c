import { defineDriver } from '../../driver.js';
import { opened } from '../../line/opened.js';
import { checkMqttRow, MqttDevice, MqttRow, proposeMqtt } from './schema.js';

export const mqtt = defineDriver<MqttDevice, MqttRow>({
  name: 'mqtt',
  description: 'Devices behind an MQTT broker: topic reads and listens, publish sets, and publish with reply asks.',
  device: MqttDevice,
  row: MqttRow,
  address: ({ url, prefix }) => `${new URL(url).host}/${prefix}`,
  check: checkMqttRow,
  propose: proposeMqtt,
  async open(device, call) {
    const { MqttConnection } = await import('./connection.js');
    return opened(new MqttConnection(device, call), call);
  },
});
