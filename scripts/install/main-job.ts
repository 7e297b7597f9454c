import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { ROOT } from '../workspace-packages.js';
import { run } from './project.js';

/** With the installed command: an assistant writes a case, it runs on a simulated bench, and the pages are served. */
export async function doMainJob(project: string): Promise<void> {
  const command = join(project, 'node_modules/.bin/benchchain');
  const workspace = join(project, 'workspace');
  cpSync(join(ROOT, 'test/fixtures/converter'), workspace, { recursive: true });
  await run(workspace, command, 'init');

  const assistant = new Client({ name: 'install-check', version: '1' });
  await assistant.connect(new StdioClientTransport({ command, args: ['mcp'], cwd: workspace }));
  const testCase = { procedure: 'End of line', name: 'Installed', steps: [{ check: 'power good is signalled' }] };
  const created = await assistant
    .callTool({ name: 'create_test_case', arguments: testCase })
    .finally(() => assistant.close());
  assert.ok(!created.isError, JSON.stringify(created.content));

  const flags = ['--bench', 'simulated', '--serial', 'BK000001', '--unattended', '--json'];
  const { id, outcome } = JSON.parse(await run(workspace, command, 'run', 'End of line', ...flags));
  assert.equal(outcome, 'passed');
  assert.match(readFileSync(join(workspace, 'runs', id, 'report.html'), 'utf8'), /Installed/);

  const server = spawn(command, ['serve', '--port', '0', '--json'], {
    cwd: workspace,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const exited = once(server, 'exit');
  try {
    const { value: line } = await createInterface(server.stdout)[Symbol.asyncIterator]().next();
    assert.match(await (await fetch(JSON.parse(line).address)).text(), /<script type="module"/);
  } finally {
    server.kill();
    await exited;
  }
}
