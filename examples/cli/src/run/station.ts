import { type Model, resolverFor } from '@benchchain/chain';
import { type Context, modeOf, planRun, type RunRequest, startRun, unreviewedIn } from '@benchchain/operations';
import { type RunSummary, redactRecord } from '@benchchain/runner';
import { plural, sameData, type ValueType } from '@benchchain/schema';
import { asUsage } from '../output.js';
import { attend } from './attend.js';
import { readingsTable } from './readings-table.js';
import { stopOnSignals } from './signals.js';
import type { Terminal } from './terminal.js';

/** Runs units one after another, with the person at a terminal. */
export class Station {
  /** The process was told to end. */
  signalled = false;
  #acknowledged: string[] = [];

  constructor(
    readonly context: Context,
    readonly terminal: Terminal,
  ) {}

  async run(request: RunRequest): Promise<{ summary: RunSummary; table(): string }> {
    const { context, terminal } = this;
    const model = await context.store.model();
    const handle = await asUsage(async () => startRun(context, await this.#withAcknowledgement(request, model)));
    let deserted = false;
    stopOnSignals(handle, (signal) => {
      // After one Ctrl-C in a terminal, someone is still there to do the clean-up.
      deserted = this.signalled || signal !== 'SIGINT' || !terminal.interactive;
      this.signalled = true;
    });
    const onClosedInput = request.allow_remote_answers ? 'wait' : 'stop';
    const attending = attend(context, handle, terminal, { onClosedInput, deserted: () => deserted }).catch((error) =>
      handle.stop(String(error)),
    );
    const summary = await handle.finished.finally(() => attending).finally(() => terminal.clearBar());
    const typeOf = (name: string): ValueType | undefined => {
      const point = model.get('point', name) && resolverFor(model).point(name);
      return point && 'type' in point ? point.type : undefined;
    };
    const table = (): string => readingsTable(redactRecord(handle.record, handle.snapshot), summary, typeOf);
    return { summary, table };
  }

  /** Asks about an assistant's unreviewed changes, and again whenever they are not the ones that were agreed to. */
  async #withAcknowledgement(request: RunRequest, model: Model): Promise<RunRequest> {
    const { context, terminal } = this;
    const bench = request.bench === undefined ? undefined : model.get('bench', request.bench);
    const real = modeOf(request, bench) === 'real';
    if (!real || request.acknowledge_unreviewed || request.unattended || !terminal.interactive) return request;
    const changes = unreviewedIn(planRun(model, request, context), context);
    if (changes.length === 0) return request;
    if (!sameData(changes, this.#acknowledged)) {
      terminal.say(`No person has reviewed ${plural(changes.length, 'change')} by an assistant:`);
      terminal.say(changes.map((change) => `- ${change}`).join('\n'));
      if (!(await terminal.confirm('Run with them all the same? The record will say so.'))) return request;
      this.#acknowledged = changes;
    }
    return { ...request, acknowledge_unreviewed: true };
  }
}
