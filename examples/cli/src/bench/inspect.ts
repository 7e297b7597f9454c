import { discoverDevices, listBenches } from '@benchchain/bench';
import { openApp } from '../app.js';
import { EXIT, type GlobalOptions, print } from '../output.js';
import { callOnBench } from './call.js';

export async function benches(options: GlobalOptions): Promise<void> {
  const { fields, text } = await callOnBench(await openApp(options), listBenches, { limit: 100_000 });
  print(options, fields, () => text);
}

export async function discover(
  addresses: string[],
  options: GlobalOptions & { bench?: string; driver?: string; baud?: string },
): Promise<void> {
  const { bench, driver, baud } = options;
  const { fields, text } = await callOnBench(await openApp(options), discoverDevices, {
    addresses,
    bench,
    driver,
    baud,
  });
  print(options, fields, () => text);
  if (fields.devices.some(({ error }) => error)) process.exitCode = EXIT.notPassed;
}
