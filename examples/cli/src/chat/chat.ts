import { createInterface } from 'node:readline';
import { type ChatMode, type ChatStatus, type ChatView, listChats, pendingText, summaryText } from '@benchchain/chat';
import { callOperation, type Operation, stopOwnedRuns } from '@benchchain/operations';
import { isRefusal, refuse } from '@benchchain/schema';
import { callAndPrint, openApp } from '../app.js';
import { asUsage, EXIT, type GlobalOptions, print, printable } from '../output.js';
import { asPerson } from '../workbench.js';
import { Transcript } from './transcript.js';

export interface ChatOptions extends GlobalOptions {
  mode: ChatMode;
  resume?: string;
  list?: boolean;
  cursor?: string;
}

const HELP = 'Type a message, or /accept, /yes, /no, /revert N, /quit. Ctrl-C stops the assistant.';

const say = (text: string): void => console.error(printable(text));

/** The operation and the arguments that a typed line stands for. */
function requestOf(line: string, { revision }: ChatView): [string, object] {
  const [command, number] = line.split(/\s+/);
  if (command === '/accept') return ['accept_chat_protocol', { revision }];
  if (command === '/yes' || command === '/no') return ['decide_chat_edit', { revision, approve: command === '/yes' }];
  if (command === '/revert') return ['revert_chat_edit', { history_id: number }];
  return /^\/\w+$/.test(line) ? refuse('invalid', HELP) : ['send_chat', { text: line }];
}

export async function chat(
  procedure: string | undefined,
  name: string | undefined,
  options: ChatOptions,
): Promise<void> {
  const { mode, resume, list, cursor } = options;
  if (list) return void (await callAndPrint(options, listChats, { procedure, case: name, cursor }));
  const app = await openApp(options, { watch: true });
  const call = async <T = ChatView>(wanted: string, args: object): Promise<T> => {
    const operation = app.operations.find((candidate) => candidate.name === wanted) as Operation;
    return (await callOperation(operation, args, asPerson(app))).fields as T;
  };
  const { configured, help } = await call<ChatStatus>('chat_status', {});
  let view = await asUsage(() => {
    if (!configured) refuse('unavailable', `${help}`);
    if (resume) return call('read_chat', { id: resume });
    if (name === undefined)
      refuse('invalid', 'A conversation is about one test case.', 'Name its procedure and the case, or give --resume.');
    return call('start_chat', { procedure, case: name, mode });
  });
  const { id } = view;
  const transcript = new Transcript(options.json ? process.stderr : process.stdout);
  say([summaryText(view), ...(help ? [help] : []), HELP].join('\n'));

  const follow = async (echo = false): Promise<void> => {
    let revision: number | undefined;
    do {
      view = await call('read_chat', { id, revision, from: transcript.next });
      transcript.print(view.entries, { growing: view.state === 'working', echo });
      if (!echo && view.entries.some((entry) => entry.kind === 'notice' && entry.error))
        process.exitCode = EXIT.notPassed;
      revision = view.revision;
    } while (view.state === 'working');
    if (view.pending)
      say(
        `${pendingText(view.pending)}\n${view.pending.kind === 'protocol' ? '/accept, or say what to change.' : '/yes or /no?'}`,
      );
  };

  const reader = createInterface({ input: process.stdin, terminal: false });
  const lines = reader[Symbol.asyncIterator]();
  process.on('SIGINT', () =>
    app.workbench.owned.size > 0 ? stopOwnedRuns(app.workbench, 'you pressed Ctrl-C') : process.exit(),
  );
  for (const signal of ['SIGTERM', 'SIGHUP'])
    process.on(signal, () => stopOwnedRuns(app.workbench, `its process got ${signal}`).then(() => process.exit()));
  await follow(true);
  for (;;) {
    if (process.stdin.isTTY) process.stderr.write('> ');
    const { value = '/quit' } = await lines.next();
    const line = value.trim();
    if (line === '/quit') break;
    if (!line) continue;
    try {
      const [operation, args] = requestOf(line, view);
      await call(operation, { id, ...args });
      if (operation === 'revert_chat_edit') say('Reverted.');
    } catch (error) {
      if (!isRefusal(error)) throw error;
      process.exitCode = EXIT.notPassed;
      say(error.message);
    }
    await follow();
  }
  reader.close();
  view = await call('read_chat', { id });
  print(options, view, () => `${summaryText(view)}\nGo on with \`benchchain chat --resume ${id}\`.`);
}
