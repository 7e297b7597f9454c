import { callOperation, type Operation, type Workbench } from '@benchchain/operations';
import { type Actor, isoTime } from '@benchchain/schema';
import { logActivity } from './assistants/activity.js';
import { requireConnected } from './assistants/connection.js';
import { PRESENT_MS, presences, sweepPresences } from './assistants/presence.js';
import { RepeatGuard } from './guards/repeat.js';
import { noteIfSlow, type Waiting, withinTimeLimit } from './guards/timing.js';
import { reviveArguments } from './json-schema.js';
import { inputSchemaOf } from './listing.js';
import { answerOf, type ToolResult } from './result.js';

let sessions = 0;

/** One assistant's calls: guarded, logged, and visible to people in every process. */
export class Session {
  readonly #id = `${process.pid}-${++sessions}`;
  readonly #repeats = new RepeatGuard();
  readonly #calls = new Set<{ tool: string }>();
  #since: string | undefined;
  #staying = false;
  #heartbeat: NodeJS.Timeout | undefined;

  constructor(
    private readonly workbench: Workbench,
    private readonly actor: Actor,
  ) {}

  /** Never throws: a refusal or a fault is an error result with everything in its text. */
  async call(operation: Operation, args: unknown, waiting: Waiting = {}): Promise<ToolResult> {
    const { workbench, actor } = this;
    const { clock, store } = workbench;
    const { name: tool, effect } = operation;
    const [started, at, call] = [clock.now(), isoTime(clock), { tool }];
    this.#calls.add(call);
    this.#record();
    const result = await this.#repeats.guard(operation, args, () =>
      withinTimeLimit(tool, waiting, async (signal) => {
        requireConnected(store.state);
        const revived = reviveArguments(args, inputSchemaOf(operation));
        return answerOf(await callOperation(operation, revived, { ...workbench, actor, signal }));
      }),
    );
    const [ms, cancelled] = [Math.round(clock.now() - started), waiting.signal?.aborted === true];
    // The assistant never saw this answer, so asking again is no repeat.
    if (cancelled) this.#repeats.reset();
    this.#calls.delete(call);
    const { name: assistant, channel } = actor;
    this.#record(() => logActivity(store.state, { at, assistant, channel, tool, effect, ms, args, result, cancelled }));
    return noteIfSlow(result, ms);
  }

  /** Shows the assistant as connected until `close`, also while it calls nothing. */
  stay(): void {
    this.#staying = true;
    this.#record();
  }

  close(): void {
    this.#staying = false;
    clearTimeout(this.#heartbeat);
    if (this.#since) this.#write(() => presences(this.workbench.store.state).delete(this.#id));
  }

  #record(also?: () => void): void {
    const { store, clock } = this.workbench;
    const { name, role, channel } = this.actor;
    const [working] = this.#calls;
    const now = isoTime(clock);
    this.#write(() => {
      if (!this.#since) sweepPresences(store.state, clock.now());
      this.#since ??= now;
      const presence = { id: this.#id, pid: process.pid, name, role, channel, since: this.#since, last_seen: now };
      presences(store.state).put(this.#id, { ...presence, working: working?.tool });
      also?.();
    });
    clearTimeout(this.#heartbeat);
    if (this.#staying || working) this.#heartbeat = setTimeout(() => this.#record(), PRESENT_MS / 2).unref();
  }

  #write(work: () => void): void {
    try {
      this.workbench.store.state.transaction(work);
    } catch {
      // A change that was made must not be reported as failed because the log could not be written.
    }
  }
}
