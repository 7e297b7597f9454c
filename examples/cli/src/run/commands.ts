import type { Command } from 'commander';

export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function addRunCommands(program: Command): void {
  program
    .command('run [procedure]')
    .description('run a procedure, a suite or everything')
    .option('--all', 'every procedure, in one record')
    .option('--bench <name>', 'the bench (default: the operator serves every point)')
    .option('--dry', 'a rehearsal that ignores the bindings')
    .option('--serial <number>', "the unit's serial number")
    .option('--loop', 'ask for a serial number, run that unit, and ask again')
    .option('--operator <name>', 'who runs it (default: your user name)')
    .option('--unattended', 'nobody is there: a prompt that needs a value is an error')
    .option('--case <name>', 'only this test case; may be repeated', collect)
    .option('--tag <tag>', 'only test cases with this tag; may be repeated', collect)
    .option('--suite <name>', 'the test cases of a suite')
    .option('--plan <name>', 'the suites of a plan')
    .option('--part <number>', 'the part that limits come from')
    .option('--release <name>', 'the release under test')
    .option('--label <key=value>', 'a label such as lot=42; may be repeated', collect)
    .option('--stop-on-failure', 'skip what is left after the first failure')
    .option('--allow-remote-answers', "let assistants and pipelines answer a real run's prompts")
    .option('--acknowledge-unreviewed', 'go ahead with changes by an assistant that nobody has reviewed')
    .option('--require-real', 'refuse a dry or simulated run')
    .action(async (procedure, _, command) => (await import('./run.js')).run(procedure, command.optsWithGlobals()));

  program
    .command('answer')
    .description('answer, in this terminal, what the run that is going asks of a person')
    .option('--operator <name>', 'who answers (default: your user name)')
    .action(async (_, command) => (await import('./attach.js')).answer(command.optsWithGlobals()));

  program
    .command('stop')
    .description('cancel the run that is going; its clean-up still runs')
    .action(async (_, command) => (await import('./attach.js')).stop(command.optsWithGlobals()));

  program
    .command('own-run', { hidden: true })
    .action(async (_, command) => (await import('./detached.js')).ownRun(command.optsWithGlobals()));
}
