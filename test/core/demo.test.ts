import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { ROOT, scratch } from '../support/workspaces.js';

test('the demo shows the main job and then serves its workspace until it is ended', { timeout: 120_000 }, async () => {
  const loader = pathToFileURL(join(ROOT, 'node_modules/tsx/dist/loader.mjs')).href;
  const temporary = scratch();
  const env = { ...process.env, TMPDIR: temporary, TEMP: temporary };
  const demo = spawn(process.execPath, ['--import', loader, join(ROOT, 'examples/demo/src/main.ts')], {
    env,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  onTestFinished(() => void demo.kill());
  let output = '';
  demo.stdout.setEncoding('utf8').on('data', (text) => {
    output += text;
  });
  await expect.poll(() => demo.exitCode !== null || output.includes('MCP:  '), { timeout: 100_000 }).toBe(true);
  expect(output).toMatch(
    /scripted MCP client.*Refused: The check "the ripple is fine".*No findings\..*63 mV.*below 50 mV.*setup claude-code/s,
  );

  const [, address, secret] = /(http:\S+)\/#secret=(\S+)/.exec(output);
  const response = await fetch(`${address}/api/operations/list_runs`, {
    method: 'POST',
    headers: { authorization: `Bearer ${secret}`, 'content-type': 'application/json' },
    body: '{}',
  });
  expect((await response.json()).total).toBe(13);
  demo.kill();
  await once(demo, 'exit');
});
