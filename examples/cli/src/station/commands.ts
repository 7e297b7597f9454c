import { ROLES } from '@benchchain/schema';
import { type Command, Option } from 'commander';

export function addStationCommands(program: Command): void {
  program
    .command('serve')
    .description('serve the pages, REST under /api and MCP at /api/mcp')
    .option('--port <number>', 'the port; 0 picks a free one', '4780')
    .option('--host <address>', 'the address to listen on', '127.0.0.1')
    .option('--allow-host <names...>', 'the names by which other machines reach this one')
    .option('--operator <name>', 'who is at the pages (default: your user name)')
    .action(async (_, command) => (await import('./serve.js')).serve(command.optsWithGlobals()));

  const token = program.command('token').description('issue, list and revoke tokens for REST and MCP over HTTP');
  token
    .command('create <name>')
    .description('issue a token, which is shown this once')
    .addOption(new Option('--role <role>', 'what it may do').choices(ROLES).makeOptionMandatory())
    .option('--pipeline', 'for a pipeline: it may start real runs over REST')
    .option('--days <number>', 'until it expires (default: 90)')
    .action(async (name, { role, pipeline, days }, command) =>
      (await import('./token.js')).manageTokens(
        'create_token',
        { name, role, pipeline, days },
        command.optsWithGlobals(),
      ),
    );
  token
    .command('list')
    .description('the tokens that were issued')
    .action(async (_, command) =>
      (await import('./token.js')).manageTokens('list_tokens', {}, command.optsWithGlobals()),
    );
  token
    .command('revoke <name>')
    .description('refuse a token from its next call on')
    .action(async (name, _, command) =>
      (await import('./token.js')).manageTokens('revoke_token', { name }, command.optsWithGlobals()),
    );
}
