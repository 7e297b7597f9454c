import type { Context, RunHandle } from '@benchchain/operations';
import type { BoundCase } from './bound-case.js';
import type { Conversation } from './conversation.js';
import type { Pending } from './types.js';

/** What the tools share from the person's message until the assistant hands back. */
export interface Work {
  conversation: Conversation;
  bound: BoundCase;
  /** The person's context. */
  context: Context;
  /** The run that this work started, until its outcome is counted. */
  run?: { handle: RunHandle; fingerprint: string };
  /** The loosening that the person has just said yes to. It is good for one edit. */
  approved?: Pending;
}
