import type { Command } from 'commander';
import { collect } from '../run/commands.js';

export function addBenchCommands(program: Command): void {
  program
    .command('benches')
    .description('list the benches, and what keeps each from running')
    .action(async (_, command) => (await import('./inspect.js')).benches(command.optsWithGlobals()));

  program
    .command('discover [addresses...]')
    .description("list serial ports, and probe the addresses named or else the benches' devices")
    .option('--bench <name>', "only this bench's devices")
    .option('--driver <name>', 'for the addresses named (default: by their form, or else scpi)')
    .option('--baud <rate>', 'for the serial ports named', '9600')
    .action(async (addresses, _, command) =>
      (await import('./inspect.js')).discover(addresses, command.optsWithGlobals()),
    );

  program
    .command('commission <bench>')
    .description('see what changed on a real bench, probe its devices, and sign it for real runs')
    .option('--operator <name>', 'who signs (default: your user name)')
    .option('--yes', 'sign without being asked')
    .action(async (bench, _, command) =>
      (await import('./commission.js')).commission(bench, command.optsWithGlobals()),
    );

  const point = program.command('point').description('try one row of a bench; the safe state follows');
  const trying = (usage: string): Command =>
    point
      .command(usage)
      .requiredOption('--bench <name>', 'the bench')
      .option('--acknowledge-unreviewed', 'go ahead with rows by an assistant that nobody has reviewed');
  trying('read <point>')
    .description('read or request a point, or listen on it')
    .option('--parameter <name=value>', 'of a request; may be repeated', collect)
    .option('--listen <time>', 'how long to listen on an events point', '1 s')
    .action(async (name, _, command) => (await import('./point.js')).read(name, command.optsWithGlobals()));
  trying('set <point> <value>')
    .description('set a point, within its ceiling')
    .option('--hold <time>', 'how long to keep it before the safe state', '0 s')
    .option('--read <point>', 'read this while it is set; may be repeated', collect)
    .action(async (name, value, _, command) =>
      (await import('./point.js')).set(name, value, command.optsWithGlobals()),
    );
}
