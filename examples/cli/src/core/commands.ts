import type { Command } from 'commander';

export function addCoreCommands(program: Command): void {
  program
    .command('init [dir]')
    .description('make a workspace')
    .option('--example <name>', 'start from an example')
    .action(async (dir, _, command) => (await import('./init.js')).init(dir, command.optsWithGlobals()));

  program
    .command('check [procedure]')
    .description('find what would not run, in one procedure or in the whole workspace')
    .action(async (procedure, _, command) => (await import('./check.js')).check(procedure, command.optsWithGlobals()));
}
