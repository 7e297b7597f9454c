import type { Command } from 'commander';

const OPERATOR = ['--operator <name>', 'who does this (default: your user name)'] as const;

export function addAuthoringCommands(program: Command): void {
  program
    .command('review [ids...]')
    .description('show what assistants changed since the last review, and accept or revert it')
    .option('-y, --yes', 'accept what is shown without asking')
    .option('--revert', 'put the changes named back to their last reviewed state')
    .option(...OPERATOR)
    .action(async (ids, _, command) => (await import('./review.js')).review(ids, command.optsWithGlobals()));
  program
    .command('history [id]')
    .description('list who changed what, or show the diffs of one entry')
    .option('--actor <name>', 'only changes by this name, or by "assistant" or "person"')
    .option('-n, --limit <count>', 'how many to show (default: 30 entries, or every diff)')
    .option('--cursor <cursor>', 'continue an earlier listing')
    .action(async (id, _, command) => (await import('./history.js')).showHistory(id, command.optsWithGlobals()));
  program
    .command('revert <id>')
    .description('take back an entry of the history')
    .option(...OPERATOR)
    .action(async (id, _, command) => (await import('./history.js')).revert(id, command.optsWithGlobals()));
  addQueueCommands(program.command('queue').description('add, list and withdraw requests for an assistant'));
}

function addQueueCommands(queue: Command): void {
  queue
    .command('list', { isDefault: true })
    .description('list the open requests, oldest first')
    .option('--done', 'list what was done or withdrawn in the last seven days instead')
    .action(async (_, command) => (await import('./queue.js')).list(command.optsWithGlobals()));
  queue
    .command('add <task...>')
    .description('leave a request')
    .option('--kind <kind>', 'what kind of work it is (default: task)')
    .option('--note <text>', 'a note that goes with it')
    .option('--procedure <name>', 'the procedure it is about; the request warns if that changes')
    .option('--case <name>', 'the test case of that procedure it is about')
    .option(...OPERATOR)
    .action(async (words, _, command) => (await import('./queue.js')).add(words.join(' '), command.optsWithGlobals()));
  queue
    .command('withdraw <id>')
    .description('take a request back, by its id such as q7')
    .requiredOption('--reason <text>', 'why; the assistant is told')
    .option(...OPERATOR)
    .action(async (id, _, command) => (await import('./queue.js')).withdraw(id, command.optsWithGlobals()));
}
