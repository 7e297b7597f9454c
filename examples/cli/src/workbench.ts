import { userInfo } from 'node:os';
import { benchProvider } from '@benchchain/bench';
import { type Context, createWorkbench, type Workbench } from '@benchchain/operations';
import { htmlReporter, retiredSuiteGate } from '@benchchain/results';
import { traceGates } from '@benchchain/trace/rules';
import { nodeScriptHost, type Workspace } from '@benchchain/workspace';
import { benchHost } from './bench/host.js';
import { rulesFor } from './rules.js';

/** All that a run needs. It has no tools, so that `benchchain run` does not load them. */
export function workbenchForRuns(workspace: Workspace): Workbench {
  const { drivers, machine } = benchHost(workspace);
  return createWorkbench({
    store: workspace,
    rules: rulesFor(workspace),
    benches: benchProvider(drivers, machine),
    scripts: nodeScriptHost(workspace.root),
    gates: [retiredSuiteGate, ...traceGates],
    reporters: [htmlReporter],
  });
}

/** The person at this terminal. */
export function asPerson({ workbench }: { workbench: Workbench }, name: string = userInfo().username): Context {
  return { ...workbench, actor: { kind: 'person', name, role: 'author', channel: 'terminal' } };
}
