import type { Answerer, GivenAnswer, Progress, Question, QuestionContent } from '@benchchain/dryrun';
import { isoTime, type Mode } from '@benchchain/schema';
import type { Workbench } from '../workbench.js';
import { POLL_MS, readLive, updateLive } from './live.js';

/** A dry or simulated run that nobody answers for this long stops, so that it does not block the workspace. */
const IDLE_MS = 30 * 60_000;

/** After a stop, the safe state waits this long for an operator who may have left, and no longer. */
const AFTER_STOP_MS = 60_000;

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
  #deserted = false;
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
    // Only clean-up asks anything after a stop. A simulation has nothing to make safe.
    if (this.#stopped && (mode !== 'real' || this.#deserted))
      throw new Error('It was not asked for, because the run was stopped.');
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
    const abandoned = (): void => {
      this.#stopped = true;
    };
    signal.addEventListener('abort', abandoned);
    try {
      for (; ; await store.state.nextChange(POLL_MS)) {
        const { answer, stop, question: posted } = readLive(store.state) ?? {};
        if (posted?.id !== question.id) throw new Error('The run has moved on to its clean-up.');
        if (answer) return answer;
        const waited = clock.now() - raised;
        if (stop) this.#stop(stop);
        if (mode !== 'real' && waited > IDLE_MS) this.#stop(`nobody answered for ${IDLE_MS / 60_000} minutes`);
        this.#deserted ||= this.#stopped && !signal.aborted && (mode !== 'real' || waited > AFTER_STOP_MS);
        if (signal.aborted || stop || this.#deserted) return this.#withdraw() ?? unanswered(stop);
        if (waited >= (content.timeout_ms ?? Infinity)) return this.#withdraw();
      }
    } finally {
      signal.removeEventListener('abort', abandoned);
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
  #withdraw(): GivenAnswer | undefined {
    const { state } = this.workbench.store;
    return state.transaction(() => {
      const late = readLive(state)?.answer;
      updateLive(state, this.options.id, { question: undefined });
      return late;
    });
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

function unanswered(stop: string | undefined): never {
  throw new Error(`Nobody answered${stop ? `: ${stop}` : ''}.`);
}
