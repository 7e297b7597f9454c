import {
  type CaseStarted,
  type DeviceIdentity,
  type Incident,
  type Outcome,
  type PointSet,
  type PromptAnswered,
  type Reading,
  type RunEvent,
  type RunHeader,
  type RunStarted,
  rollUp,
  type SafeState,
  type SerialSet,
  type StepFinished,
} from '@benchchain/schema';

/** What a step did, in order. */
export type StepDetail = Reading | PointSet | PromptAnswered | SerialSet;

export interface StepRecord extends StepFinished {
  details: StepDetail[];
}

/** One attempt at one row of a case. */
export interface CaseRecord extends Omit<CaseStarted, 'type'> {
  procedure: string;
  outcome: Outcome;
  ms: number;
  /** A later attempt gives the case its outcome. */
  retried?: boolean;
  steps: StepRecord[];
}

export interface ProcedureRecord {
  name: string;
  before: StepRecord[];
  cases: CaseRecord[];
  after: StepRecord[];
}

/** All that a journal says. */
export interface RunRecord {
  header: RunHeader;
  /** `interrupted` until the journal says that the run finished. */
  outcome: Outcome;
  finished_at?: string;
  serial?: SerialSet;
  devices: DeviceIdentity[];
  procedures: ProcedureRecord[];
  incidents: Incident[];
  safe_state?: SafeState;
  /** What the step in progress had done when the journal ended. */
  unfinished: StepDetail[];
}

/** Folds events into a record, as they happen or from a journal. */
export class RunRecorder {
  readonly record: RunRecord;
  #procedure: ProcedureRecord | undefined;
  #case: CaseRecord | undefined;

  constructor(header: RunHeader) {
    this.record = { header, outcome: 'interrupted', devices: [], procedures: [], incidents: [], unfinished: [] };
  }

  add(event: RunEvent): void {
    const { record } = this;
    switch (event.type) {
      case 'serial':
        record.serial = event;
        if (this.#procedure) record.unfinished.push(event);
        break;
      case 'reading':
      case 'set':
      case 'answer':
        record.unfinished.push(event);
        break;
      case 'step': {
        const { phase, kind, text, sentence, outcome, ms, message } = event;
        const list = this.#case?.steps ?? this.#procedure?.[phase === 'after_procedure' ? 'after' : 'before'];
        list?.push({
          type: 'step',
          phase,
          kind,
          text,
          sentence,
          outcome,
          ms,
          message,
          details: record.unfinished.splice(0),
        });
        break;
      }
      case 'procedure_started':
        this.#procedure = { name: event.procedure, before: [], cases: [], after: [] };
        record.procedures.push(this.#procedure);
        break;
      case 'case_started': {
        const { name, row, values, attempt } = event;
        this.#case = {
          procedure: this.#procedure?.name ?? '',
          name,
          row,
          values,
          attempt,
          outcome: 'interrupted',
          ms: 0,
          retried: undefined,
          steps: [],
        };
        this.#procedure?.cases.push(this.#case);
        break;
      }
      case 'case_finished':
        if (this.#case) Object.assign(this.#case, { outcome: event.outcome, ms: event.ms, retried: event.retried });
        this.#case = undefined;
        break;
      case 'device': {
        const { name, driver, identity, calibration_due } = event;
        record.devices.push({ name, driver, identity, calibration_due });
        break;
      }
      case 'incident':
        record.incidents.push(event);
        break;
      case 'safe_state':
        record.safe_state = event;
        break;
      case 'run_finished':
        record.finished_at = event.finished_at;
        record.outcome = outcomeOf(record);
        break;
    }
  }
}

/** The worst of all that happened in a run. */
export function outcomeOf({ procedures, incidents, safe_state }: RunRecord): Outcome {
  const parts = procedures.flatMap(({ before, cases, after }) => [
    ...before,
    ...cases.filter(({ retried }) => !retried),
    ...after,
  ]);
  const outcome = rollUp([...parts, ...incidents].map((part) => part.outcome));
  return safe_state?.confirmed === false ? rollUp([outcome, 'error']) : outcome;
}

/** A journal may add the hash of its chain to the line, and that is no part of the record. */
export function headerOf({ type: _, chain: __, ...header }: RunStarted & { chain?: string }): RunHeader {
  return header;
}

/** Undefined for a journal that ended before its first line was whole. */
export function recordOf(events: Iterable<RunEvent>): RunRecord | undefined {
  let recorder: RunRecorder | undefined;
  for (const event of events) {
    if (recorder) recorder.add(event);
    else if (event.type === 'run_started') recorder = new RunRecorder(headerOf(event));
  }
  return recorder?.record;
}

/** Every step of a run in the order it ran, with the case it belongs to, if any. */
export function forEachStep(
  record: RunRecord,
  visit: (step: StepRecord, procedure: string, testCase?: CaseRecord) => void,
): void {
  for (const { name, before, cases, after } of record.procedures) {
    for (const step of before) visit(step, name);
    for (const testCase of cases) for (const step of testCase.steps) visit(step, name, testCase);
    for (const step of after) visit(step, name);
  }
}
