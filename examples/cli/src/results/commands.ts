import { type Command, Option } from 'commander';

const FILTERS = {
  '--since <time>': 'from this date or time (UTC unless it has a zone)',
  '--until <time>': 'up to and including this date or time',
  '--mode <mode>': 'real, simulated or dry',
  '--procedure <name>': 'only this procedure',
  '--part <number>': 'only this part',
  '--release <name>': 'only this release',
  '--label <key=value...>': 'only runs with these labels',
  '--fleet': 'ask the database at BENCHCHAIN_FLEET_URL about all stations',
  '--limit <count>': 'how many to list',
};

const MORE_FILTERS = {
  '--serial <number>': 'only this unit',
  '--suite <name>': 'only runs of this suite',
  '--bench <name>': 'only this bench',
  '--station <name>': 'only this station',
  '--operator <name>': 'only this operator',
  '--instrument <identity>': "only runs that used this instrument, by its identity or its device's name",
  '--definitions <hash>': 'only runs of these definitions; the first digits are enough',
};

function withFlags(command: Command, flags: Record<string, string>): Command {
  for (const [flag, description] of Object.entries(flags)) command.option(flag, description);
  return command;
}

export function addResultsCommands(program: Command): void {
  const queries = () => import('./queries.js');
  const records = () => import('./records.js');

  withFlags(program.command('runs'), { ...FILTERS, ...MORE_FILTERS })
    .description("list runs, newest first; with --serial, one unit's history")
    .option('--outcome <outcome>', 'only runs that ended so')
    .action(async (_, command) => (await queries()).runs(command.optsWithGlobals()));

  program
    .command('show [run]')
    .description('read a run back, failures first (default: the latest)')
    .option('--search <words>', 'only test cases with these words in their names')
    .option('--why', 'the evidence for each failure instead: history, changes and likely cause')
    .action(async (run, _, command) => (await records()).show(run, command.optsWithGlobals()));

  withFlags(program.command('metrics [point]'), { ...FILTERS, ...MORE_FILTERS })
    .description('first-pass yield, the failure Pareto and the capability of each measurement')
    .option('--case <name>', 'only this test case')
    .option('--group-by <keys>', 'such as day, station, instrument, definitions or label:lot; several with commas')
    .option('--weakest-first', 'order measurements by Ppk')
    .action(async (point, _, command) => (await queries()).metrics(point, command.optsWithGlobals()));

  withFlags(program.command('replay [point]'), FILTERS)
    .description("judge recorded readings again under today's limits, or under those proposed for a point")
    .option('--min <value>', 'a proposed lower limit')
    .option('--max <value>', 'a proposed upper limit')
    .option('--case <name>', 'only this test case')
    .action(async (point, _, command) => (await queries()).replay(point, command.optsWithGlobals()));

  program
    .command('export [run]')
    .description('write a run to standard output (default: the latest)')
    .addOption(new Option('--format <format>').choices(['junit', 'csv', 'json', 'html']).default('json'))
    .option('-o, --output <file>', 'write to this file instead')
    .action(async (run, _, command) => (await records()).exportTo(run, command.optsWithGlobals()));

  program
    .command('verify [run]')
    .description('name each run that was edited or cut short, or whose result files differ from its journal')
    .action(async (run, _, command) => (await records()).verify(run, command.optsWithGlobals()));

  program
    .command('sync')
    .description('send sealed runs to the PostgreSQL at BENCHCHAIN_FLEET_URL')
    .option('--every <time>', 'keep on, such as every "30 s", and catch up after an outage')
    .action(async (_, command) => (await import('./sync.js')).sync(command.optsWithGlobals()));

  program
    .command('own-queued-run <id>', { hidden: true })
    .action(async (id, _, command) => (await import('./queued.js')).ownQueuedRun(id, command.optsWithGlobals()));
}
