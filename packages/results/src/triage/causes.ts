import type { StepRecord } from '@benchchain/runner';
import type { Reading } from '@benchchain/schema';
import { limitsOf } from '../run/numbers.js';

export type FailureClass = 'unit' | 'bench' | 'test definition' | 'operator' | 'unclassified';
export type Confidence = 'high' | 'medium' | 'low';

export interface Cause {
  class: FailureClass;
  confidence: Confidence;
  /** What happened, as a sentence. */
  cause: string;
  action: string;
}

const cause = (kind: FailureClass, confidence: Confidence, what: string, action: string): Cause => {
  return { class: kind, confidence, cause: what, action };
};

// biome-ignore format: one cause a line reads as the table that it is
export const CAUSES = {
  'out-of-limits': cause('unit', 'medium', 'A valid reading was outside its limits.', 'Inspect the unit, and compare it with a known good one.'),
  'unit-among-passes': cause('unit', 'high', 'A valid reading was outside limits that other units meet.', 'Inspect or rework the unit.'),
  'judged-by-operator': cause('unit', 'medium', 'The operator judged it a failure.', 'Ask the operator what they saw.'),
  'simulated-value': cause('bench', 'high', 'The simulated bench gives a value outside the limits.', "Compare the bench's binding with the limits; no unit is involved."),
  'rehearsed-value': cause('unclassified', 'low', 'A value given in a dry run was outside its limits.', 'Nothing, if it was meant to make the check fire.'),
  mistyped: cause('operator', 'medium', 'A typed value would pass with its decimal point moved or its sign turned.', 'Measure again, and mind the unit that the prompt asks for.'),
  'bad-serial': cause('operator', 'high', 'The serial number was missing or malformed.', 'Scan the label again.'),
  stopped: cause('operator', 'high', 'The run was stopped.', 'Run it again.'),
  'needs-operator': cause('test definition', 'high', 'A step needs a person, and the run was unattended.', 'Bind the point to a device, or run it attended.'),
  ceiling: cause('test definition', 'high', "The test asks for more than the bench's ceiling allows.", 'Lower the value, or have a person raise the ceiling.'),
  'code-broke': cause('test definition', 'medium', 'A step made of blocks or a script broke.', 'Mend the step.'),
  'definition-changed': cause('test definition', 'medium', 'The test case was changed, and has not passed since.', 'Read the change; run a known good unit.'),
  'never-passed': cause('test definition', 'medium', 'Several units were tried, and none has ever passed.', 'Check the limits against the specification.'),
  'no-answer': cause('bench', 'high', 'A device could not be reached, or did not answer.', 'Check its power, cable and address.'),
  'invalid-reading': cause('bench', 'medium', 'A device gave no valid reading.', 'Check its range, the contact and the binding.'),
  'device-fault': cause('bench', 'low', 'A device or its driver reported a fault.', "Read the message, and check the device's state and its binding."),
  unanswered: cause('operator', 'high', 'Nobody answered a prompt in time.', 'Run it again with someone at the station.'),
  'no-evidence': cause('bench', 'high', 'A real run was served a simulated or default value.', 'Bind the point to a real device.'),
  unsafe: cause('bench', 'high', 'The safe state was not confirmed.', 'Make the bench safe by hand before touching it.'),
  intermittent: cause('bench', 'medium', 'The same unit both passes and fails.', 'Check contacts, settling time and the margin to the limit.'),
  'every-unit': cause('bench', 'medium', 'Every unit fails since some moment, and the test is unchanged.', 'Run a known good unit; if it passes, look at the lot.'),
  interrupted: cause('unclassified', 'low', "The run's process ended before the run did.", 'Check the station, and that the bench is safe.'),
  unknown: cause('unclassified', 'low', 'No rule recognises this failure.', 'Read its message and the steps before it.'),
} as const;

export type CauseCode = keyof typeof CAUSES;

const BY_MESSAGE: readonly [RegExp, CauseCode][] = [
  [/no evidence in a real run/, 'no-evidence'],
  [/unattended/i, 'needs-operator'],
  [/^Nobody answered/, 'unanswered'],
  [/ceiling/i, 'ceiling'],
  [/no valid reading/, 'invalid-reading'],
  [
    /\bE(CONN\w+|HOSTUNREACH|NOENT|NOTFOUND|PIPE|TIMEDOUT)\b|timed? ?out|no (answer|reply)|not (answer|open|reply)|connect|offline|was lost/i,
    'no-answer',
  ],
];

/** What an error most likely means, by what its step does. */
const BY_DOING: Readonly<Record<string, CauseCode>> = {
  serial: 'bad-serial',
  blocks: 'code-broke',
  script: 'code-broke',
  set: 'device-fault',
  read: 'device-fault',
  request: 'device-fault',
  collect: 'device-fault',
};

export function causeOfMessage(message = ''): CauseCode | undefined {
  return BY_MESSAGE.find(([pattern]) => pattern.test(message))?.[1];
}

export function failedReading({ details }: StepRecord): Reading | undefined {
  return details.find((detail): detail is Reading => detail.type === 'reading' && detail.passed === false);
}

function looksMistyped({ value, bounds }: Reading): boolean {
  const { low, high } = limitsOf(bounds);
  if (typeof value !== 'number' || low === undefined || high === undefined || (low <= 0 && high >= 0)) return false;
  return [1000, 100, 10, 0.1, 0.01, 0.001, -1].some((factor) => value * factor >= low && value * factor <= high);
}

/** What a step that went wrong says by itself. It needs the step as it ran, and gives away nothing of it. */
export function causeOfStep(step: StepRecord, does: string | undefined, dry: boolean): CauseCode {
  if (step.outcome === 'aborted') return 'stopped';
  if (step.outcome === 'failed') {
    const reading = failedReading(step);
    if (dry) return 'rehearsed-value';
    if (!reading) return does === 'ask' ? 'judged-by-operator' : 'out-of-limits';
    if (reading.origin === 'simulation') return 'simulated-value';
    return reading.origin !== 'instrument' && looksMistyped(reading) ? 'mistyped' : 'out-of-limits';
  }
  return causeOfMessage(step.message) ?? BY_DOING[does ?? ''] ?? 'unknown';
}
