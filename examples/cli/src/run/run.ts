import { resolverFor } from '@benchchain/chain';
import { RunRequest, startRun } from '@benchchain/operations';
import { parseOrRefuse, quote, refuse } from '@benchchain/schema';
import { asPerson, openApp } from '../app.js';
import { asUsage, EXIT, type GlobalOptions, print } from '../output.js';
import { attend } from './attend.js';
import { readingsTable } from './readings-table.js';
import { stopOnSignals } from './signals.js';
import { Terminal } from './terminal.js';

export interface RunOptions
  extends GlobalOptions,
    Pick<RunRequest, 'bench' | 'dry' | 'serial' | 'operator' | 'unattended' | 'suite' | 'plan' | 'part' | 'release'> {
  all?: boolean;
  case?: string[];
  tag?: string[];
  label?: string[];
  stopOnFailure?: boolean;
  allowRemoteAnswers?: boolean;
  acknowledgeUnreviewed?: boolean;
  requireReal?: boolean;
}

export async function run(procedure: string | undefined, options: RunOptions): Promise<void> {
  const request = await asUsage(() => requestOf(procedure, options));
  const app = await openApp(options);
  const context = asPerson(app, options.operator);
  const handle = await asUsage(() => startRun(context, request));
  stopOnSignals(handle);
  const terminal = new Terminal();
  const attending = attend(context, handle.id, terminal, options.allowRemoteAnswers ? 'wait' : 'stop').catch((error) =>
    handle.stop(String(error)),
  );
  const summary = await handle.finished.finally(() => attending).finally(() => terminal.close());
  const resolver = options.json ? undefined : resolverFor(await app.workspace.model());
  print(options, summary, () =>
    readingsTable(handle.record, summary, (name) => {
      const point = resolver?.point(name);
      return point && 'type' in point ? point.type : undefined;
    }),
  );
  process.exitCode = summary.outcome === 'passed' ? EXIT.ok : EXIT.notPassed;
}

function requestOf(procedure: string | undefined, options: RunOptions): RunRequest {
  const { all, bench, dry, serial, operator, unattended, suite, plan, part, release } = options;
  if (procedure === undefined ? !(all || suite || plan || options.tag) : all)
    refuse('invalid', 'Name one procedure, or give --all, --suite, --plan or --tag.');
  if (options.case && procedure === undefined) refuse('invalid', '--case needs the name of its procedure.');
  return parseOrRefuse(RunRequest, {
    ...{ bench, dry, serial, operator, unattended, suite, plan, part, release },
    procedures: procedure === undefined ? undefined : [procedure],
    cases: options.case?.map((name) => ({ procedure, name })),
    tags: options.tag,
    labels: options.label && Object.fromEntries(options.label.map(parseLabel)),
    stop_on_failure: options.stopOnFailure,
    allow_remote_answers: options.allowRemoteAnswers,
    acknowledge_unreviewed: options.acknowledgeUnreviewed,
    require_real: options.requireReal,
  });
}

function parseLabel(label: string): [string, string] {
  const [, key, value] =
    /^([^=]+)=(.+)$/.exec(label) ?? refuse('invalid', `The label ${quote(label)} is not of the form KEY=VALUE.`);
  return [key as string, value as string];
}
