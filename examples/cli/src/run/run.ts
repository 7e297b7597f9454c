import { asPerson, openApp } from '../app.js';
import { asUsage, EXIT, print } from '../output.js';
import { type RunOptions, requestOf } from './request.js';
import { Station } from './station.js';
import { Terminal } from './terminal.js';

export async function run(procedure: string | undefined, options: RunOptions): Promise<void> {
  const request = await asUsage(() => requestOf(procedure, options));
  const terminal = new Terminal();
  const station = new Station(asPerson(await openApp(options), options.operator), terminal);
  try {
    if (options.loop) return await (await import('./loop.js')).loop(station, request, options);
    const { summary, table } = await station.run(request);
    print(options, summary, table);
    process.exitCode = summary.outcome === 'passed' ? EXIT.ok : EXIT.notPassed;
  } finally {
    terminal.close();
  }
}
