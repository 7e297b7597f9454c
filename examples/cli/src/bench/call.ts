import type { BenchHost } from '@benchchain/bench';
import { callOperation, type Operation, type Reply } from '@benchchain/operations';
import type { App } from '../app.js';
import { stopOnSignals } from '../run/signals.js';
import { asPerson } from '../workbench.js';
import { benchHost } from './host.js';

/** Calls a bench operation as the person at this terminal. A signal stops it, and its safe state still follows. */
export function callOnBench<Input, Output extends object>(
  app: App,
  declare: (host: BenchHost) => Operation<Input, Output>,
  args: unknown,
  operator?: string,
): Promise<Reply<Output>> {
  const stopping = new AbortController();
  const context = { ...asPerson(app, operator), signal: stopping.signal };
  const finished = callOperation(declare(benchHost(app.workspace)), args, context);
  stopOnSignals({ finished, stop: (reason) => stopping.abort(new Error(`Stopped: ${reason}.`)) });
  return finished;
}
