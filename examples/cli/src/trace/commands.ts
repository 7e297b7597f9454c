import { type Command, Option } from 'commander';

const repeated = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export function addTraceCommands(program: Command): void {
  const group = program.command('import').description('bring in existing tests or requirements');
  const importing = (what: 'tests' | 'requirements', description: string): Command =>
    group
      .command(`${what} <file>`)
      .description(description)
      .option('--preview', 'show what would be imported, and write nothing')
      .option('--source <name>', 'the source to create or update (default: named after the file)')
      .option('--sheet <name>', 'only this sheet of a workbook')
      .option('--column <name=role>', 'what a column holds; repeat it for each', repeated)
      .action(async (file, _, command) =>
        (await import('./import.js')).importFile(what, file, command.optsWithGlobals()),
      );

  importing('tests', 'from Gherkin, CSV or XLSX')
    .option('--procedure <name>', 'the procedure to put them in')
    .option('--decimal-comma', 'read 3,3 as 3.3')
    .option('--overwrite', 'replace the cases that were edited here since the last import');
  importing('requirements', 'from ReqIF, ReqIFz, CSV, XLSX or Markdown').option(
    '--prefix <text>',
    'put this before each id',
  );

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
