import type { Model } from '@benchchain/chain';
import { withTag } from '@benchchain/marking';
import { bufferedStorage, Queue, type QueuedRequest, type RequestSubject } from '@benchchain/queue';
import { hashOf, quote } from '@benchchain/schema';
import type { Planning } from '../change/apply.js';
import type { Context } from '../workbench.js';

/** The queue, for reading. To write to it, use the `queue` that a change's plan is given. */
export function queueOf({ store, clock }: Pick<Context, 'store' | 'clock'>): Queue {
  return new Queue(store.state, { clock });
}

/** A queue whose writes are part of a commit and show in its history entry. */
export function queueInCommit(
  model: Model,
  { store, clock }: Context,
  { writeState, record }: Pick<Planning, 'writeState' | 'record'>,
): Queue {
  return new Queue(bufferedStorage(store.state, writeState), {
    clock,
    fingerprint: (subject) => fingerprintOf(model, subject),
    changed: (request) => record(describeEvent(request)),
  });
}

/** Undefined where the subject does not exist. A review or a new name does not change it. */
export function fingerprintOf(model: Model, { kind, name, procedure = '' }: RequestSubject): string | undefined {
  const content =
    kind === 'case'
      ? model.get('procedure', procedure)?.cases?.find((testCase) => testCase.name === name)
      : model.get(kind, name);
  return content && hashOf(JSON.stringify({ ...withTag(content, false), name: undefined })).slice(0, 16);
}

function describeEvent({ id, state, task, ended }: QueuedRequest): string {
  const verb = { open: 'added', done: 'closed', withdrawn: 'withdrew' }[state];
  return `${verb} request ${id} ${quote(task)}${ended ? `: ${quote(ended.text)}` : ''}`;
}
