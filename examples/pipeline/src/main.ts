import { writeFile } from 'node:fs/promises';
import { parseArgs } from 'node:util';

interface Result {
  state: 'queued' | 'running' | 'prompt' | 'finished' | 'cancelled' | 'refused';
  outcome?: string;
  mode?: string;
  reason?: string;
}

const { BENCHCHAIN_URL = 'http://127.0.0.1:4780', BENCHCHAIN_TOKEN = '' } = process.env;

async function request(method: 'GET' | 'POST', path: string, body?: object): Promise<Response> {
  const response = await fetch(new URL(`/api${path}`, BENCHCHAIN_URL), {
    method,
    headers: { authorization: `Bearer ${BENCHCHAIN_TOKEN.trim()}` },
    body: body && JSON.stringify(body),
  });
  if (!response.ok) throw new Error(`The station answered ${response.status}: ${(await response.json()).error}`);
  return response;
}

async function awaitResult(id: string): Promise<Result> {
  for (;;) {
    // The station holds the request until there is news.
    const result: Result = await (await request('GET', `/runs/${id}/result`)).json();
    if (result.state !== 'queued' && result.state !== 'running') return result;
  }
}

async function main(): Promise<number> {
  const text = { type: 'string' } as const;
  const { junit, ...options } = parseArgs({
    options: { suite: text, bench: text, serial: text, release: text, junit: text },
  }).values;
  const { suite, ...run } = options;
  if (!suite) throw new Error('Name a suite with --suite.');
  const started = await request('POST', `/suites/${encodeURIComponent(suite)}/runs`, { ...run, unattended: true });
  const { run_id } = await started.json();
  const { state, outcome, mode, reason } = await awaitResult(run_id);
  if (state !== 'finished') throw new Error(`Run ${run_id} did not finish (${state}). ${reason ?? ''}`);
  if (junit) await writeFile(junit, await (await request('GET', `/runs/${run_id}/export/junit`)).text());
  console.log(`Run ${run_id} (${mode}): ${outcome}`);
  return outcome === 'passed' ? 0 : 1;
}

process.exitCode = await main().catch(({ message, cause }: Error) => {
  console.error(message, cause instanceof Error ? `(${cause.message})` : '');
  return 2;
});
