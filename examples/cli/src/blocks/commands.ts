import type { Command } from 'commander';

export function addBlocksCommands(program: Command): void {
  program
    .command('prove <procedure>')
    .description('show that each check can pass and fails just past its limits, with no bench')
    .option('--case <name>', 'only this test case')
    .option('--part <name>', 'the part that limits come from')
    .action(async (name, _, command) => (await import('./prove.js')).prove(name, command.optsWithGlobals()));

  program
    .command('approve [files...]')
    .description('show the block files and scripts that wait for approval, and approve them')
    .option('-y, --yes', 'approve what is shown without asking')
    .option('--withdraw', 'take back the approval of the named files')
    .option('--operator <name>', 'who approves (default: your user name)')
    .action(async (files, _, command) => (await import('./approve.js')).approve(files, command.optsWithGlobals()));
}
