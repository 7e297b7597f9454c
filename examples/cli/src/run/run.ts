import { openWorkspace } from '../open-workspace.js';
import { asUsage, EXIT, print } from '../output.js';
import { optimiseEarly } from '../short-lived.js';
import { asPerson, workbenchForRuns } from '../workbench.js';
import { type RunOptions, requestOf } from './request.js';
import { Station } from './station.js';
import { Terminal } from './terminal.js';

const LINGER_MS = 1000;

export async function run(procedure: string | undefined, options: RunOptions): Promise<void> {
  optimiseEarly();
  const request = await asUsage(() => requestOf(procedure, options));
  const terminal = new Terminal();
  const workbench = workbenchForRuns(await openWorkspace(options));
  const station = new Station(asPerson({ workbench }, options.operator), terminal);
  try {
    if (options.loop) return await (await import('./loop.js')).loop(station, request, options);
    const { summary, table } = await station.run(request);
    print(options, summary, table);
    process.exitCode = summary.outcome === 'passed' ? EXIT.ok : EXIT.notPassed;
  } finally {
    terminal.close();
    // A driver that has left a timer or a socket behind must not keep the command from ending.
    process.stdout.write('', () => setTimeout(() => process.exit(), LINGER_MS).unref());
  }
}
