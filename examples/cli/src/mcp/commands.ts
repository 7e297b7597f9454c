import { Argument, type Command } from 'commander';

export function addMcpCommands(program: Command): void {
  program
    .command('mcp')
    .description('serve the tools to an assistant on standard input and output')
    .option('--toolsets <names>', 'only these toolsets, divided by commas')
    .option('--read-only', 'only the tools that change nothing')
    .option('--compact', 'list at most 40 tools, and reach the rest through a finder and two gateways')
    .action(async (_, command) => (await import('./serve-stdio.js')).serveStdio(command.optsWithGlobals()));

  program
    .command('call <tool> [json]')
    .description('call one tool as an assistant would; with - for the arguments, they are read from standard input')
    .action(async (tool, json, _, command) => (await import('./call.js')).call(tool, json, command.optsWithGlobals()));

  program
    .command('assistants')
    .description('see who is connected and what they did, or refuse their calls until you connect them again')
    .addArgument(new Argument('[action]').choices(['list', 'activity', 'connect', 'disconnect']).default('list'))
    .option('--cursor <cursor>', 'the next page of the activity')
    .action(async (action, _, command) =>
      (await import('./assistants.js')).assistants(action, command.optsWithGlobals()),
    );
}
