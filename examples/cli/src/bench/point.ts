import { readPoint, setPoint } from '@benchchain/bench';
import { readYaml } from '@benchchain/chain';
import type { Reply } from '@benchchain/operations';
import { openApp } from '../app.js';
import { asUsage, EXIT, type GlobalOptions, print } from '../output.js';
import { parsePairs } from '../run/request.js';
import { callOnBench } from './call.js';

interface PointOptions extends GlobalOptions {
  bench: string;
  acknowledgeUnreviewed?: boolean;
}

export async function read(
  point: string,
  options: PointOptions & { parameter?: string[]; listen: string },
): Promise<void> {
  const parameters = await asUsage(() => parsePairs(options.parameter ?? []));
  const args = { ...rowOf(point, options), parameters, listen: options.listen };
  report(options, await callOnBench(await openApp(options), readPoint, args));
}

export async function set(
  point: string,
  typed: string,
  options: PointOptions & { hold: string; read?: string[] },
): Promise<void> {
  // A record or a list is typed as YAML.
  const yaml = /^\s*[[{]/.test(typed) ? readYaml(typed) : undefined;
  const args = {
    ...rowOf(point, options),
    value: yaml?.ok ? yaml.value : typed,
    hold: options.hold,
    read: options.read,
  };
  report(options, await callOnBench(await openApp(options), setPoint, args));
}

function rowOf(point: string, { bench, acknowledgeUnreviewed }: PointOptions): object {
  return { bench, point, acknowledge_unreviewed: acknowledgeUnreviewed };
}

function report(options: GlobalOptions, { fields, text }: Reply<{ ok: boolean }>): void {
  print(options, fields, () => text);
  if (!fields.ok) process.exitCode = EXIT.notPassed;
}
