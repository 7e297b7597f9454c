import { type Command, Option } from 'commander';

export function addTraceCommands(_program: Command): void {
  program
    .command('gherkin <procedure>')
    .description('print a procedure as a Gherkin feature file')
    .action(async (procedure, _, command) =>
      (await import('./gherkin.js')).gherkin(procedure, command.optsWithGlobals()),
    );

  program
    .command('coverage')
    .description('show each requirement with its cases and their latest real results')
    .addOption(new Option('--format <format>', 'print the matrix as a file').choices(['csv', 'html']))
    .option('--source <name>', 'only the requirements of this source')
    .option('--strict', 'exit with 1 unless every requirement has passed')
    .action(async (_, command) => (await import('./coverage.js')).coverage(command.optsWithGlobals()));

  program
    .command('proposals [ids...]')
    .description('list what coverage runs proposed, or decide on it')
    .addOption(
      new Option('--decide <decision>', 'decide on the proposals named').choices(['approve', 'reject', 'reopen']),
    )
    .option('--note <text>', 'why')
    .option('--operator <name>', 'who decides (default: your user name)')
    .action(async (ids, _, command) => (await import('./coverage.js')).proposals(ids, command.optsWithGlobals()));

  program
    .command('regression')
    .description('find the cases that changes reach')
    .option('--since <when>', 'a time, a run id or a history id')
    .option('--change <kind=name>', 'a change such as point=output_voltage; repeat it for each', repeated)
    .option('--suite <name>', 'save the cases as this suite')
    .action(async (_, command) => (await import('./regression.js')).regression(command.optsWithGlobals()));
}
