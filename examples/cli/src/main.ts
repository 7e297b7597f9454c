import { messageOf, reasonsOf } from '@benchchain/schema';
import { Command, CommanderError } from 'commander';
import manifest from '../package.json' with { type: 'json' };
import { addAuthoringCommands } from './authoring/commands.js';
import { addBenchCommands } from './bench/commands.js';
import { addBlocksCommands } from './blocks/commands.js';
import { addChatCommands } from './chat/commands.js';
import { addCoreCommands } from './core/commands.js';
import { addMcpCommands } from './mcp/commands.js';
import { EXIT } from './output.js';
import { addResultsCommands } from './results/commands.js';
import { addRunCommands } from './run/commands.js';
import { addStationCommands } from './station/commands.js';
import { addTraceCommands } from './trace/commands.js';

// Each `commands.ts` only declares flags. What a command does is imported when it is run, which keeps start-up short.
const program = new Command('benchchain')
  .description('A hardware test workbench: an assistant writes and rehearses tests, a person reviews and runs them.')
  .version(manifest.version, '-V, --version')
  .option('-w, --workspace <dir>', 'the workspace (default: the nearest one upward)')
  .option('--json', 'print one JSON document and nothing else')
  .configureHelp({ showGlobalOptions: true })
  .exitOverride();

addCoreCommands(program);
addRunCommands(program);
addMcpCommands(program);
addAuthoringCommands(program);
addBlocksCommands(program);
addBenchCommands(program);
addResultsCommands(program);
addTraceCommands(program);
addStationCommands(program);
addChatCommands(program);

// A reader that has seen enough, such as `head`, must not end a run before its clean-up.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? EXIT.ok : EXIT.usage;
  else {
    const reasons = reasonsOf(error);
    if (program.opts().json) console.log(JSON.stringify({ error: messageOf(error), reasons }));
    console.error(error instanceof TypeError ? error : messageOf(error));
    process.exitCode ||= EXIT.notPassed;
  }
}
