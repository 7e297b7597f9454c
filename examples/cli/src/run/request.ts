import { RunRequest } from '@benchchain/operations';
import { parseOrRefuse, quote, refuse } from '@benchchain/schema';
import type { GlobalOptions } from '../output.js';

export interface RunOptions
  extends GlobalOptions,
    Pick<RunRequest, 'bench' | 'dry' | 'serial' | 'operator' | 'unattended' | 'suite' | 'plan' | 'part' | 'release'> {
  all?: boolean;
  loop?: boolean;
  case?: string[];
  tag?: string[];
  label?: string[];
  stopOnFailure?: boolean;
  allowRemoteAnswers?: boolean;
  acknowledgeUnreviewed?: boolean;
  requireReal?: boolean;
}

export function requestOf(procedure: string | undefined, options: RunOptions): RunRequest {
  const { all, bench, dry, serial, operator, unattended, suite, plan, part, release } = options;
  if (procedure === undefined ? !(all || suite || plan || options.tag) : all)
    refuse('invalid', 'Name one procedure, or give --all, --suite, --plan or --tag.');
  if (options.case && procedure === undefined) refuse('invalid', '--case needs the name of its procedure.');
  if (options.loop && serial !== undefined)
    refuse('invalid', '--loop asks for each serial number, so leave --serial out.');
  return parseOrRefuse(RunRequest, {
    ...{ bench, dry, serial, operator, unattended, suite, plan, part, release },
    procedures: procedure === undefined ? undefined : [procedure],
    cases: options.case?.map((name) => ({ procedure, name })),
    tags: options.tag,
    labels: options.label && parsePairs(options.label),
    stop_on_failure: options.stopOnFailure,
    allow_remote_answers: options.allowRemoteAnswers,
    acknowledge_unreviewed: options.acknowledgeUnreviewed,
    require_real: options.requireReal,
  });
}

export function parsePairs(pairs: readonly string[]): Record<string, string> {
  const parse = (pair: string): string[] =>
    /^([^=]+)=(.+)$/.exec(pair)?.slice(1) ?? refuse('invalid', `${quote(pair)} is not of the form KEY=VALUE.`);
  return Object.fromEntries(pairs.map(parse));
}
