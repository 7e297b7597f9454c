import { addRequest, openRequests, recentRequests, withdrawRequest } from '@benchchain/operations';
import { refuse } from '@benchchain/schema';
import { callAndPrint } from '../app.js';
import { asUsage, type GlobalOptions } from '../output.js';

type Options = GlobalOptions & { operator?: string };

const ALL = { limit: 100_000 };

export async function list(options: Options & { done?: boolean }): Promise<void> {
  await (options.done ? callAndPrint(options, recentRequests, ALL) : callAndPrint(options, openRequests, ALL));
}

export async function add(
  task: string,
  options: Options & { kind?: string; note?: string; procedure?: string; case?: string },
): Promise<void> {
  const { kind, note, procedure, case: name } = options;
  if (name && !procedure) await asUsage(() => refuse('invalid', '--case needs --procedure.'));
  const about = name ? { kind: 'case', procedure, name } : procedure && { kind: 'procedure', name: procedure };
  await callAndPrint(options, addRequest, { kind, task, note, about });
}

export async function withdraw(id: string, options: Options & { reason: string }): Promise<void> {
  await callAndPrint(options, withdrawRequest, { id, reason: options.reason });
}
