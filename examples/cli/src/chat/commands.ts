import { type Command, Option } from 'commander';

export function addChatCommands(program: Command): void {
  program
    .command('chat [procedure] [case]')
    .description('talk with a model about one test case')
    .addOption(
      new Option('--mode <mode>', 'what it is to do').choices(['fix', 'define', 'stabilise', 'free']).default('fix'),
    )
    .option('--resume <id>', 'go on with a saved conversation')
    .option('--list', 'list the saved conversations')
    .option('--cursor <cursor>', 'the next page of that list')
    .action(async (procedure, name, _, command) =>
      (await import('./chat.js')).chat(procedure, name, command.optsWithGlobals()),
    );
}
