import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { benchchain, CLI } from './command.js';
import { simulateHistory } from './history.js';
import { doMainJob } from './main-job.js';
import { heading } from './narration.js';
import { ScriptedClient } from './scripted-client.js';

/** Outside a terminal nobody can press Ctrl-C. */
const UNWATCHED_SECONDS = 60;

const workspace = join(mkdtempSync(join(tmpdir(), 'benchchain-demo-')), 'regulator');
benchchain('init', workspace);
console.log('A scripted MCP client, not a model, works in a scratch workspace through the real stdio server.');
console.log(`Workspace: ${workspace}`);

const client = await ScriptedClient.connect(workspace);
await doMainJob(client).finally(() => client.close());

heading('5. Connect a real assistant');
console.log(`  npx benchchain setup claude-code -w "${workspace}"`);
console.log('  Or claude-desktop, vscode, cursor, codex or cline. Any other MCP client starts:');
console.log(`  "${process.execPath}" "${CLI}" mcp -w "${workspace}"`);

heading('6. Review what it wrote, and look at some runs');
const outcomes = simulateHistory(workspace);
console.log(
  `  ${outcomes.length} simulated units were run, of which ${outcomes.filter((outcome) => outcome === 'passed').length} passed.`,
);

if (!process.argv.includes('--no-serve')) {
  const watched = process.stdout.isTTY;
  console.log(
    watched
      ? '  Ctrl-C ends the server.\n'
      : `  This is no terminal, so the server ends after ${UNWATCHED_SECONDS} s.\n`,
  );
  const timeout = watched ? undefined : UNWATCHED_SECONDS * 1000;
  const server = spawn(process.execPath, [CLI, 'serve', '-w', workspace, '--port', '0'], { stdio: 'inherit', timeout });
  for (const signal of ['SIGINT', 'SIGTERM'] as const) process.on(signal, () => server.kill(signal));
  const [code] = await once(server, 'exit');
  process.exitCode = code ?? 0;
}
