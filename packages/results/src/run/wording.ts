import type { CaseRecord, RunRecord } from '@benchchain/runner';
import { type Actor, OUTCOMES, type Outcome, plural, type RunHeader } from '@benchchain/schema';

export type Counts = Partial<Record<Outcome, number>>;

export function countsText(counts: Counts): string {
  const parts = OUTCOMES.flatMap((outcome) => (counts[outcome] ? `${counts[outcome]} ${outcome}` : []));
  return parts.join(', ') || 'no test case ran';
}

export function caseLabel({
  name,
  row,
  attempt,
}: Pick<CaseRecord, 'name' | 'attempt'> & { row?: number | null }): string {
  return `${name}${row ? `, row ${row}` : ''}${attempt && attempt > 1 ? `, attempt ${attempt}` : ''}`;
}

export function starterLabel({ kind, name }: Pick<Actor, 'kind' | 'name'>): string {
  return kind === 'person' ? name : `${name} (${kind === 'assistant' ? 'AI assistant' : 'pipeline'})`;
}

export function serialLabel({ serial }: RunRecord): string | undefined {
  return serial && `${serial.serial}${serial.origin === 'assistant' ? ' (set by the assistant)' : ''}`;
}

/** Why a run is no verdict on a unit, if it is none. */
export function caveatsOf({ mode, partial }: RunHeader): string[] {
  return [
    ...(mode === 'real' ? [] : [`A ${mode} run shows that the test runs. It is no evidence about a unit.`]),
    ...(partial ? ['Only selected test cases ran, so this is no verdict on the unit.'] : []),
  ];
}

/** What a reader should weigh beside the verdict. */
export function cautionsOf({ header, devices }: RunRecord): string[] {
  const { acknowledged = [], started_at } = header;
  return [
    ...(acknowledged.length
      ? [`It ran with ${plural(acknowledged.length, 'unreviewed change')} by an assistant.`]
      : []),
    ...(header.allow_remote_answers ? ['Its prompts could be answered remotely.'] : []),
    ...devices
      .filter(({ calibration_due }) => calibration_due !== undefined && calibration_due < started_at.slice(0, 10))
      .map(({ name, calibration_due }) => `The calibration of ${name} was due on ${calibration_due}.`),
  ];
}

const LONGEST = 240;

/** Keeps one long value from filling an answer. */
export function clip<T extends string | undefined>(text: T, most = LONGEST): T {
  return (text !== undefined && text.length > most ? `${text.slice(0, most)}…` : text) as T;
}

export function percent(share: number | null): string {
  return share === null ? 'undefined' : `${Number((share * 100).toFixed(1))}%`;
}
