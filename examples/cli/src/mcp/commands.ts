import { Argument, type Command } from 'commander';

export function addMcpCommands(program: Command): void {
  program
    .command('mcp')
    .description('serve the tools to an assistant on standard input and output')
    .option('--toolsets <names>', 'only these toolsets, divided by commas')
    .option('--read-only', 'only the tools that change nothing')
    .option('--compact', 'list at most 40 tools, and reach the rest through a finder and two gateways')
    .option('--list', 'print the tools and exit')
    .action(async ({ list }, command) => {
      const act = list ? (await import('./open-tools.js')).listTools : (await import('./serve-stdio.js')).serveStdio;
      await act(command.optsWithGlobals());
    });

  program
    .command('call <tool> [json]')
    .description('call one tool as an assistant would; with - for the arguments, they are read from standard input')
    .action(async (tool, json, _, command) => (await import('./call.js')).call(tool, json, command.optsWithGlobals()));

  program
    .command('setup <client>')
    .description(
      'connect claude-code, claude-desktop, vscode, cursor, codex or cline; `setup show` prints the command for any other',
    )
    .option('--print-only', 'print the entry and write nothing')
    .option('--user', "write your own settings rather than the workspace's")
    .option('--url <url>', 'connect to a station server over HTTP')
    .option('--token <token>', 'its token (default: BENCHCHAIN_TOKEN)')
    .action(async (client, _, command) => (await import('./setup.js')).setup(client, command.optsWithGlobals()));

  program
    .command('schema [kind]')
    .description('print the JSON Schemas of the workspace files, or that of one kind')
    .action(async (kind, _, command) => (await import('./schema.js')).schema(kind, command.optsWithGlobals()));

  program
    .command('assistants')
    .description('see who is connected and what they did, or refuse their calls until you connect them again')
    .addArgument(new Argument('[action]').choices(['list', 'activity', 'connect', 'disconnect']).default('list'))
    .option('--cursor <cursor>', 'the next page of the activity')
    .action(async (action, _, command) =>
      (await import('./assistants.js')).assistants(action, command.optsWithGlobals()),
    );
}
