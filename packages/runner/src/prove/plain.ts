import type { Action, ResolvedLine } from '@benchchain/chain';
import {
  type Bounds,
  type Button,
  describeBounds,
  formatValue,
  type Outcome,
  type Value,
  type ValueType,
} from '@benchchain/schema';
import type { Demand } from '../point-server.js';
import { admits } from './expected.js';
import { LONGEST_LIST, samplesFor } from './samples.js';
import type { Domain } from './scalars.js';
import { type Answer, type Doubt, type Player, type Proof, tryLine } from './trial.js';

type Plain = Exclude<Action, { type: 'blocks' | 'script' }>;

interface Subject {
  name: string;
  type: ValueType;
  bounds: Bounds | undefined;
  domain: Domain;
}

interface Trial {
  answer: Answer;
  expected: Outcome;
}

const LONGEST_SHOWN = 120;

function subjectOf(action: Plain): Subject | undefined {
  if (action.type === 'set' || action.type === 'wait') return undefined;
  if (action.type === 'serial')
    return {
      name: 'the serial number',
      type: { type: 'text' },
      bounds: { matches: action.pattern, not: '' },
      domain: {},
    };
  const { bounds } = action;
  if (action.type === 'ask') {
    const { input } = action.prompt;
    return input && { name: 'the answer', type: input.type, bounds, domain: input };
  }
  const { name, type, range = {} } = action.point;
  return { name, type: action.type === 'collect' ? { type: 'list', of: type } : type, bounds, domain: range };
}

function valueTrials({ type, bounds, domain }: Subject): Trial[] {
  const trials = samplesFor(bounds ? [bounds] : [], type, domain).map((value): Trial => {
    return { answer: { value }, expected: !bounds ? 'done' : admits(bounds, value) ? 'passed' : 'failed' };
  });
  if (bounds?.overload) trials.push({ answer: { overload: true }, expected: 'passed' });
  return bounds ? [...trials, { answer: { value: Number.NaN }, expected: 'error' }] : trials;
}

/** Each button is pressed with a value that passes, and each value is given with the button that goes on. */
function withButtons(trials: Trial[], buttons: readonly Button[]): Trial[] {
  const press = ({ answer, expected }: Trial, { name, action }: Button): Trial => ({
    answer: { ...answer, answer: { prompt: '', button: name, action } },
    expected: action === 'Fail' ? 'failed' : action === 'Pass' && expected === 'done' ? 'passed' : expected,
  });
  const pressable = buttons.filter(({ action }) => action !== 'Abort');
  const onward = pressable.find(({ action }) => action !== 'Fail');
  const sound = trials.find(({ expected }) => expected === 'passed' || expected === 'done');
  if (pressable.length === 0 || !sound) return trials;
  return [
    ...pressable.map((button) => press(sound, button)),
    ...(onward ? trials.map((trial) => press(trial, onward)) : []),
  ];
}

/** Puts an answer in the form that the demand takes. */
export function fitted(demand: Demand, answer: Answer): Answer {
  if (demand.type !== 'collect' || !Array.isArray(answer.value)) return answer;
  return { value: answer.value.map((value) => ({ at_ms: demand.windowMs, value })) };
}

function playerOf(action: Plain, answer: Answer): Player {
  const polling = 'polling' in action ? action.polling : undefined;
  return {
    async answer(demand, { clock }) {
      // A slow instrument keeps a long wait down to a few polls.
      if (polling) await clock.sleep(polling.withinMs / 2);
      return fitted(demand, answer);
    },
  };
}

export function shown(value: Value, type: ValueType | undefined): string {
  const text = formatValue(value, type);
  return text.length > LONGEST_SHOWN ? `${text.slice(0, LONGEST_SHOWN)}…` : text;
}

/** The samples cover all that a point can give, unless a pattern or a very long list is asked for. */
function isExhaustive(bounds: Bounds): boolean {
  const { matches, count = {}, contains, fields = {} } = bounds;
  const long = Object.values(count).some((limit) => limit >= LONGEST_LIST);
  return matches === undefined && !long && [contains ?? [], ...Object.values(fields)].flat().every(isExhaustive);
}

export function lacking(outcome: 'pass' | 'fail', subject: Subject | undefined): Doubt {
  const reason = `cannot-${outcome}` as const;
  if (!subject?.bounds) return { reason, message: `No answer makes it ${outcome}.` };
  const { name, type, bounds, domain } = subject;
  const asked = describeBounds(bounds, type);
  if (!isExhaustive(bounds))
    return { reason: 'not-steered', message: `No value was found that would ${outcome} "${asked}".` };
  const range = describeBounds({ min: domain.min, max: domain.max }, type);
  const can = `that ${name} can give${range && ` (${range})`}`;
  return { reason, message: outcome === 'pass' ? `Nothing ${can} is ${asked}.` : `All ${can} is ${asked}.` };
}

/** Proves a line that is neither blocks nor a script. Of a setup or an action, it only finds the way past. */
export async function provePlain(line: ResolvedLine, action: Plain): Promise<Proof> {
  const subject = subjectOf(action);
  let trials: Trial[] = subject ? valueTrials(subject) : [{ answer: {}, expected: 'done' }];
  if (action.type === 'ask') trials = withButtons(trials, action.prompt.buttons ?? []);
  const best =
    trials.find(({ expected }) => expected === 'passed') ?? trials.find(({ expected }) => expected === 'done');
  const player = playerOf(action, (best ?? trials[0])?.answer ?? {});
  const proof = { player: () => player, opaque: !best && !isExhaustive(subject?.bounds ?? {}) };
  if (line.kind !== 'check') return proof;
  if (best?.expected !== 'passed' || action.type === 'serial')
    return { ...proof, doubt: lacking('pass', action.type === 'serial' ? undefined : subject) };

  const results = await tryLine(
    line,
    trials.map(({ answer }) => playerOf(action, answer)),
  );
  const wrong = trials.findIndex(({ expected }, index) => results[index]?.outcome !== expected);
  if (wrong < 0) {
    const fails = trials.some(({ expected }) => expected === 'failed');
    return fails ? proof : { ...proof, doubt: lacking('fail', subject) };
  }
  const { answer, expected } = trials[wrong] as Trial;
  const given =
    answer.value === undefined ? (answer.answer?.button ?? 'overload') : shown(answer.value as Value, subject?.type);
  const message = `Given ${given}, the runner said ${results[wrong]?.outcome} where it must say ${expected}.`;
  return { ...proof, doubt: { reason: 'wrong-verdict', message } };
}
