import type { Draft } from '@benchchain/chain';
import type { QueuedRequest } from '@benchchain/queue';
import type { Planning } from '../change/apply.js';
import type { Context } from '../workbench.js';

/** What a workbench knows about one kind of request. A kind needs no declaration to be queued and shown. */
export interface RequestKind {
  name: string;
  label?: string;
  /** It stands for a person's approval, so taking it back is "Withdraw approval". */
  approval?: boolean;
  /** Why the request no longer fits. The draft is only read. */
  warning?(request: QueuedRequest, draft: Draft, context: Context): string | undefined;
  /** Part of the commit of `close_request`. It may refuse, where something else has to close the request. */
  closing?(request: QueuedRequest, draft: Draft, context: Context & Planning): void;
  /** Part of the commit that withdraws the request. `request.ended` has who did, and why. */
  withdrawn?(request: QueuedRequest, draft: Draft, context: Context & Planning): void;
}

export function kindOf({ kind }: QueuedRequest, { requestKinds = [] }: Context): RequestKind {
  return requestKinds.find(({ name }) => name === kind) ?? { name: kind };
}
