import { forEachLine, matchesPattern } from '@benchchain/chain';
import { planRun, type RunRequest } from '@benchchain/operations';
import type { RunSummary } from '@benchchain/runner';
import { plural, quote, Title } from '@benchchain/schema';
import { asUsage, EXIT, type GlobalOptions, print } from '../output.js';
import type { Station } from './station.js';

/** Asks for a serial number and runs that unit, until the input ends. Each unit gets a record of its own. */
export async function loop(station: Station, request: RunRequest, options: GlobalOptions): Promise<void> {
  const { terminal } = station;
  const patterns = await asUsage(() => serialPatterns(station, request));
  const runs: RunSummary[] = [];
  const passed = (): number => runs.filter(({ outcome }) => outcome === 'passed').length;
  const tally = (): string => `${passed()} of ${plural(runs.length, 'run')} passed.`;
  while (!station.signalled) {
    const serial = (await terminal.ask('\nScan the next unit, or type q to end >'))?.trim();
    if (serial === undefined || serial.toLowerCase() === 'q') break;
    // Some scanners end a code with two line ends.
    if (serial === '') continue;
    if (!Title.safeParse(serial).success || !patterns.every((pattern) => matchesPattern(pattern, serial))) {
      terminal.say(
        `${quote(serial)} is no serial number${patterns.map((pattern) => ` matching /${pattern}/`).join(' and')}.`,
      );
      continue;
    }
    const { summary, table } = await station.run({ ...request, serial });
    runs.push(summary);
    if (options.json) terminal.say(`${summary.outcome.toUpperCase()} ${serial}`);
    else print(options, summary, () => `${table()}\nSo far, ${tally()}`);
    if (summary.cleanup_confirmed) continue;
    terminal.say('The clean-up was not confirmed, so the loop ends. Make sure that the fixture is safe.');
    break;
  }
  print(options, { total: runs.length, passed: passed(), runs }, tally);
  process.exitCode = runs.length > 0 && passed() === runs.length ? EXIT.ok : EXIT.notPassed;
}

/** A wrong label is turned back before it costs a run. */
async function serialPatterns({ context }: Station, request: RunRequest): Promise<string[]> {
  const patterns = new Set<string>();
  for (const procedure of planRun(await context.store.model(), request, context).procedures) {
    forEachLine(procedure, ({ action }) => action?.type === 'serial' && action.pattern && patterns.add(action.pattern));
  }
  return [...patterns];
}
