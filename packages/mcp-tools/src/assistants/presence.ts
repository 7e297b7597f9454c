import type { Collection, State } from '@benchchain/operations';
import type { Channel, Role } from '@benchchain/schema';

/** HTTP has no connection to watch, so an assistant counts as there for this long after its last sign of life. */
export const PRESENT_MS = 5 * 60_000;

export interface ConnectedAssistant {
  id: string;
  name: string;
  role: Role;
  channel: Channel;
  since: string;
  last_seen: string;
  /** The tool that it is calling now. */
  working?: string;
}

export interface Presence extends ConnectedAssistant {
  /** The process that serves it. */
  pid: number;
}

export function presences(state: State): Collection<Presence> {
  return state.collection('assistant-presence');
}

export function isPresent({ pid, last_seen }: Presence, now: number): boolean {
  return now - Date.parse(last_seen) < PRESENT_MS && isProcessAlive(pid);
}

export function isProcessAlive(pid: number): boolean {
  try {
    // Signal 0 only asks whether the process exists.
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/** Removes what processes that died have left behind. */
export function sweepPresences(state: State, now: number): void {
  const all = presences(state);
  for (const [key, presence] of all.scan()) if (!isPresent(presence, now)) all.delete(key);
}
