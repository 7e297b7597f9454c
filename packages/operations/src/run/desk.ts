import type { Answerer, GivenAnswer, Progress, Question, QuestionContent } from '@benchchain/dryrun';
import { isoTime, type Mode } from '@benchchain/schema';
import type { Workbench } from '../workbench.js';
import { POLL_MS, readLive, updateLive } from './live.js';

/** A dry or simulated run that nobody answers for this long stops, so that it does not block the workspace. */
export const IDLE_MS = 30 * 60_000;

const PUBLISH_MS = 100;

export interface DeskOptions {
  id: string;
  mode: Mode;
  answeredBy: Answerer;
  progress: Progress;
  stop(reason: string): void;
  /** Makes the journal current before others look at it. */
  flush(): void;
}

/** The owner's side of a live run: it posts questions and progress, and picks up answers and stop requests. */
export class Desk {
  #asked = 0;
  #stopped = false;
  #published = '';
  readonly #timer: ReturnType<typeof setInterval>;

  constructor(
    private readonly workbench: Pick<Workbench, 'store' | 'clock'>,
    private readonly options: DeskOptions,
  ) {
    this.#timer = setInterval(() => this.#tick(), PUBLISH_MS);
  }

  /** Resolves with undefined once the question's own time-out has passed. */
  async ask(content: QuestionContent, signal: AbortSignal): Promise<GivenAnswer | undefined> {
    const { store, clock } = this.workbench;
    const { id, mode, progress, answeredBy } = this.options;
    const question: Question = {
      id: `${id.slice(-8)}.${++this.#asked}`,
      ...content,
      answered_by: answeredBy,
      raised_at: isoTime(clock),
    };
    const raised = clock.now();
    this.options.flush();
    // A stop that was carried out must not hide the questions of the clean-up.
    updateLive(store.state, id, { question, answer: undefined, progress, ...(this.#stopped && { stop: undefined }) });
    for (;;) {
      const { answer, stop } = readLive(store.state) ?? {};
      if (answer) return answer;
      const waited = clock.now() - raised;
      if (stop) this.#stop(stop);
      if (mode !== 'real' && waited > IDLE_MS) this.#stop(`nobody answered for ${IDLE_MS / 60_000} minutes`);
      if (signal.aborted || waited >= (content.timeout_ms ?? Infinity)) return this.#withdraw(signal);
      await store.state.nextChange(POLL_MS);
    }
  }

  close(): void {
    clearInterval(this.#timer);
  }

  #stop(reason: string): void {
    this.#stopped = true;
    this.options.stop(reason);
  }

  /** An answer that was acknowledged at the last moment still counts. */
  #withdraw(signal: AbortSignal): GivenAnswer | undefined {
    const { state } = this.workbench.store;
    const answer = state.transaction(() => {
      const late = readLive(state)?.answer;
      updateLive(state, this.options.id, { question: undefined });
      return late;
    });
    if (!answer) signal.throwIfAborted();
    return answer;
  }

  #tick(): void {
    const { state } = this.workbench.store;
    try {
      const stop = readLive(state)?.stop;
      if (stop) this.#stop(stop);
      const progress = JSON.stringify(this.options.progress);
      if (progress === this.#published) return;
      this.#published = progress;
      this.options.flush();
      updateLive(state, this.options.id, { progress: this.options.progress });
    } catch (error) {
      // Thrown from a timer, this would end the process without clean-up.
      this.#stop(`its state could not be written (${error})`);
    }
  }
}
