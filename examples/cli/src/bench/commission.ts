import { commissionBench, previewCommissioning } from '@benchchain/bench';
import { refuse, refuseAll } from '@benchchain/schema';
import { openApp } from '../app.js';
import { asUsage, type GlobalOptions, print } from '../output.js';
import { Terminal } from '../run/terminal.js';
import { asPerson } from '../workbench.js';
import { callOnBench } from './call.js';

export async function commission(
  bench: string,
  options: GlobalOptions & { operator?: string; yes?: boolean },
): Promise<void> {
  const app = await openApp(options);
  const { name } = asPerson(app, options.operator).actor;
  const { fields: preview, text: review } = await asUsage(() => callOnBench(app, previewCommissioning, { bench }));
  refuseAll(preview.obstacles);
  const terminal = new Terminal();
  terminal.say(review);
  if (!options.yes) {
    if (!terminal.interactive)
      await asUsage(() => refuse('invalid', 'Nobody is here to sign.', 'Give --yes, or use a terminal.'));
    const agreed = await terminal.confirm(`Probe its devices, and sign as ${name}?`).finally(() => terminal.close());
    if (!agreed) refuse('forbidden', 'Nothing was signed.');
  }
  const { fields, text } = await callOnBench(app, commissionBench, { bench, fingerprint: preview.fingerprint }, name);
  print(options, fields, () => text);
}
