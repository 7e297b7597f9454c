import { existsSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { stopOwnedRuns, type Workbench } from '@benchchain/operations';
import { runWhenDue } from '@benchchain/results';
import { parseOrRefuse, wholeNumber } from '@benchchain/schema';
import { createStation, listen, newSecret } from '@benchchain/station';
import { JOURNAL_FILE } from '@benchchain/workspace';
import * as z from 'zod';
import { openApp } from '../app.js';
import { keepCurrent } from '../mcp/guidance.js';
import { asUsage, type GlobalOptions, print } from '../output.js';
import { asPerson } from '../workbench.js';
import { homeOf } from './home.js';
import { launchRealRunsApart } from './real-runs.js';

export interface ServeOptions extends GlobalOptions {
  port: string;
  host: string;
  allowHost?: string[];
  operator?: string;
}

/** Beside the bundled command. */
const PAGES = fileURLToPath(new URL('./web', import.meta.url));

export async function serve(options: ServeOptions): Promise<void> {
  const { port } = await asUsage(() => parseOrRefuse(z.object({ port: wholeNumber(0, 65_535) }), options));
  // Queued runs wait in this process, so that its end cancels them.
  const waitElsewhere = async (ticket: string): Promise<void> =>
    void runWhenDue(workbench, ticket).catch(console.error);
  const app = await openApp(options, { watch: true }, { waitElsewhere });
  const { workspace, operations } = app;
  const workbench: Workbench = { ...app.workbench, launch: launchRealRunsApart(app.workbench, workspace.root) };
  const secret = newSecret('bcw');
  const station = createStation({
    workbench,
    operations,
    home: homeOf(workspace),
    revisions: {
      state: () => workspace.revision(),
      journal: (id) => statSync(join(workspace.root, 'runs', id, JOURNAL_FILE), { throwIfNoEntry: false })?.size,
    },
    window: { secret, person: asPerson(app, options.operator).actor.name },
    pages: existsSync(PAGES) ? PAGES : undefined,
    hosts: [options.host, ...(options.allowHost ?? [])],
  });
  const server = await asUsage(() => listen(station, { port, host: options.host }));
  const { address } = server;
  const served = { address, url: `${address}/#secret=${secret}`, mcp: `${address}/api/mcp`, secret };
  const windowFile = workspace.files.local(`window-${new URL(address).port}.json`);
  rmSync(windowFile, { force: true });
  writeFileSync(windowFile, JSON.stringify(served), { mode: 0o600 });

  keepCurrent(workspace.root);
  const ending = askedToEnd();
  print(options, served, () =>
    [
      `Serving ${workspace.root} at ${address}`,
      `  Open:  ${served.url}`,
      `  MCP:   ${served.mcp} (with a token from \`benchchain token create\`)`,
    ].join('\n'),
  );
  const reason = await ending;
  if (workbench.owned.size > 0) console.error('Stopping the run. Its clean-up may still ask things of the operator.');
  // The pages stay up for those questions, so a call may start another run meanwhile.
  while (workbench.owned.size > 0) await stopOwnedRuns(workbench, reason);
  await server.close();
  await stopOwnedRuns(workbench, reason);
  rmSync(windowFile, { force: true });
  process.exit();
}

/** Resolves with the reason. The handlers stay, so that a second signal does not cut clean-up short. */
function askedToEnd(): Promise<string> {
  return new Promise((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'])
      process.on(signal, () => resolve(`its process got ${signal}`));
    // A host that forked this process closes the channel instead, which also works on Windows and when the host dies.
    const closed = (): void => resolve('its window was closed');
    if (process.send && !process.connected) closed();
    else process.on('disconnect', closed);
  });
}
