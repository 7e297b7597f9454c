import type { Collection, Effect, State } from '@benchchain/operations';
import { type Channel, treeHazard } from '@benchchain/schema';
import { bareTextOf, type ToolResult } from '../result.js';

const KEPT = 1_000;
const LONGEST_TEXT = 200;

export interface ActivityEntry {
  id: number;
  at: string;
  assistant: string;
  channel: Channel;
  tool: string;
  effect: Effect;
  /** The start of the arguments, as JSON. Those of a call that steers a run are left out: they may be sensitive. */
  arguments: string;
  outcome: 'ok' | 'refused' | 'failed' | 'cancelled';
  /** The start of the answer. */
  summary: string;
  ms: number;
  history_id?: number;
  run_id?: string;
}

export interface FinishedCall extends Pick<ActivityEntry, 'at' | 'assistant' | 'channel' | 'tool' | 'effect' | 'ms'> {
  args: unknown;
  result: ToolResult;
  cancelled: boolean;
}

export function activityLog(state: State): Collection<ActivityEntry> {
  return state.collection('assistant-activity');
}

export function activityKey(id: number): string {
  return String(id).padStart(12, '0');
}

/** Adds an entry and drops the oldest. Call it in a transaction. */
export function logActivity(state: State, { args, result, cancelled, ...call }: FinishedCall): void {
  const log = activityLog(state);
  const counters = state.collection<number>('assistant-counters');
  const id = (counters.get('activity') ?? 0) + 1;
  const { history_id, run_id } = result.structuredContent as Partial<ActivityEntry>;
  const text = bareTextOf(result);
  const failure = cancelled ? 'cancelled' : text.startsWith('Refused') ? 'refused' : 'failed';
  counters.put('activity', id);
  log.put(activityKey(id), {
    id,
    ...call,
    arguments: call.effect === 'run' || (result.isError && treeHazard(args)) ? '' : shortened(JSON.stringify(args)),
    outcome: result.isError ? failure : 'ok',
    summary: shortened(text.split('\n', 1)[0] ?? ''),
    history_id,
    run_id,
  });
  if (id > KEPT) log.delete(activityKey(id - KEPT));
}

function shortened(text: string): string {
  return text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT)}…` : text;
}
