import { setTimeout } from 'node:timers/promises';
import { callOperation } from '@benchchain/operations';
import { syncRuns } from '@benchchain/results';
import { isMistake, isRefusal, parseDuration, refuse } from '@benchchain/schema';
import { callAndPrint, openApp } from '../app.js';
import { asUsage, EXIT, type GlobalOptions, print } from '../output.js';
import { asPerson } from '../workbench.js';
import { fleetOptions } from './options.js';

const LONGEST_PAUSE_MS = 24 * 3_600_000;

export async function sync(options: GlobalOptions & { every?: string }): Promise<void> {
  const operation = syncRuns(fleetOptions);
  if (options.every === undefined || !fleetOptions.fleetUrl) {
    const { conflicts } = await callAndPrint(options, operation, {});
    process.exitCode = conflicts.length > 0 ? EXIT.notPassed : EXIT.ok;
    return;
  }
  const pause = await asUsage(() => {
    const ms = parseDuration(options.every ?? '');
    if (isMistake(ms)) return refuse('invalid', ms.message, ms.fix);
    return ms >= 100 && ms <= LONGEST_PAUSE_MS ? ms : refuse('invalid', '--every takes a time from 100 ms to 24 h.');
  });
  const context = asPerson(await openApp(options, { watch: true }));
  for (let said = ''; ; await setTimeout(pause)) {
    try {
      const { fields, text } = await callOperation(operation, {}, context);
      if (fields.sent > 0 || said !== 'sent') print(options, fields, () => text);
      said = 'sent';
    } catch (error) {
      if (!isRefusal(error) || error.reasons[0]?.code !== 'unavailable') throw error;
      if (said !== error.message) console.error(`${error.message} Trying again.`);
      said = error.message;
    }
  }
}
