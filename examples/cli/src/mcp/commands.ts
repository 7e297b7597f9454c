import type { Command } from 'commander';

export function addMcpCommands(program: Command): void {
  program
    .command('mcp')
    .description('serve the tools to an assistant on standard input and output')
    .option('--toolsets <names>', 'only these toolsets, divided by commas')
    .option('--read-only', 'only the tools that change nothing')
    .action(async (_, command) => (await import('./serve-stdio.js')).serveStdio(command.optsWithGlobals()));

  program
    .command('call <tool> [json]')
    .description('call one tool as an assistant would; with - for the arguments, they are read from standard input')
    .action(async (tool, json, _, command) => (await import('./call.js')).call(tool, json, command.optsWithGlobals()));
}
