import type { Command } from 'commander';

export function addAuthoringCommands(program: Command): void {
  program
    .command('review [ids...]')
    .description('show what assistants changed since the last review, and accept it')
    .option('-y, --yes', 'accept what is shown without asking')
    .option('--operator <name>', 'who reviews (default: your user name)')
    .action(async (ids, _, command) => (await import('./review.js')).review(ids, command.optsWithGlobals()));
}
