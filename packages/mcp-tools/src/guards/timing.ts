import { abortable } from '@benchchain/schema';
import { failureOf, resultWithNotice, type ToolResult } from '../result.js';

const PROGRESS_MS = 15_000;
const SLOW_MS = 20_000;
const LIMIT_MS = 5 * 60_000;
const BULK_LIMIT_MS = 60 * 60_000;
const BULK_TOOLS = new Set(['import_plan', 'save_agent_run', 'validate_agent_run']);

export interface Waiting {
  /** Aborts when the caller gives up. */
  signal?: AbortSignal;
  /** Called every 15 seconds while the call works, so that the client keeps waiting. */
  onProgress?(seconds: number): void;
}

/**
 * Runs a call under its time limit. When the caller gives up, the work is told and still awaited: a change looks at
 * its signal before it plans and then commits at once, so it either happens wholly or not at all.
 */
export async function withinTimeLimit(
  tool: string,
  { signal, onProgress }: Waiting,
  work: (signal: AbortSignal) => Promise<ToolResult>,
): Promise<ToolResult> {
  const limit = BULK_TOOLS.has(tool) ? BULK_LIMIT_MS : LIMIT_MS;
  const [stop, expiry] = [new AbortController(), new AbortController()];
  const cancel = (): void => stop.abort(new Error('The call was cancelled.'));
  if (signal?.aborted) cancel();
  signal?.addEventListener('abort', cancel);
  let waited = 0;
  const ticker = setInterval(() => {
    waited += PROGRESS_MS;
    if (waited < limit) return onProgress?.(waited / 1000);
    const advice = 'Nobody knows whether it took effect: read the state before you repeat anything.';
    expiry.abort(new Error(`${tool} ran out of time after ${limit / 60_000} minutes. ${advice}`));
    stop.abort(expiry.signal.reason);
  }, PROGRESS_MS);
  try {
    return await abortable(work(stop.signal), expiry.signal);
  } catch (error) {
    return failureOf(error);
  } finally {
    clearInterval(ticker);
    signal?.removeEventListener('abort', cancel);
  }
}

export function noteIfSlow(result: ToolResult, ms: number): ToolResult {
  return ms > SLOW_MS ? resultWithNotice(result, `This answer took ${Math.round(ms / 1000)} s.`) : result;
}
