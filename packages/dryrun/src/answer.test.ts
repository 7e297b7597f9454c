import { expect, test } from 'vitest';
import { checkReply } from './answer.js';

const buttons = [
  { name: 'Continue', action: 'Continue' },
  { name: 'Cancel', action: 'Abort' },
];
const verdicts = [{ name: 'Good', action: 'Pass' }, { name: 'Bad', action: 'Fail' }, buttons[1]];
const fault = {
  type: 'record',
  name: 'Fault',
  fields: { level: { type: 'integer', values: { info: 0, critical: 2 } } },
};
const heard = { type: 'occurrences', of: fault, window_ms: 50 };

test.each([
  [{ type: 'confirm' }, 'confirm', undefined],
  [{ type: 'number', unit: 'V' }, '3300 mV', 3.3],
  [{ type: 'boolean' }, false, false],
  [{ type: 'text' }, '0123', '0123'],
  [{ type: 'text' }, '{"a":1}', '{"a":1}'],
  [{ type: 'text', required: false }, '', undefined],
  [fault, { level: 'critical' }, { level: 2 }],
  [fault, '{"level":"info"}', { level: 0 }],
  [heard, [], []],
  [heard, [{ at_ms: 50, value: { level: 'info' } }], [{ at_ms: 50, value: { level: 0 } }]],
])('%j takes %j', (accepts, value, taken) => {
  expect(checkReply({ accepts, buttons }, { value })).toEqual({
    outcome: 'Accepted',
    answer: { button: buttons[0], value: taken },
  });
});

test.each([
  [{ type: 'confirm' }, 'yes', 'Expected "confirm", got "yes".'],
  [{ type: 'number', unit: 'V' }, '', 'Expected a number in V, got nothing.'],
  [{ type: 'number', unit: 'V' }, '3,3', 'comma'],
  [{ type: 'number', unit: 'V' }, '3 A', 'cannot be converted to V'],
  [{ type: 'number', min: 0, max: 10 }, 11, 'at most 10, got 11'],
  [{ type: 'text', options: ['red', 'green'] }, 'blue', 'one of red, green, got "blue"'],
  [{ type: 'text', pattern: '^BK\\d+$' }, 'XY1', 'matching'],
  [fault, { level: 'fatal' }, 'level: expected one of info, critical, got "fatal"'],
  [heard, [{ value: { level: 'info' } }], '[0].at_ms: expected a number in ms, got nothing'],
  [heard, [{ at_ms: 51, value: { level: 'info' } }], '[0].at_ms: expected 0 to 50, got 51'],
])('%j refuses %j', (accepts, value, problem) => {
  expect(checkReply({ accepts, buttons }, { value }).problems.join(' ')).toContain(problem);
});

test('"confirm" presses no verdict button, and Cancel needs no value', () => {
  expect(checkReply({ accepts: { type: 'confirm' }, buttons: verdicts }, { value: 'confirm' }).outcome).toBe(
    'UnknownButton',
  );
  expect(checkReply({ accepts: { type: 'confirm' }, buttons: verdicts }, { button: 'bad' }).answer.button.action).toBe(
    'Fail',
  );
  expect(checkReply({ accepts: { type: 'number' }, buttons }, { button: 'cancel' }).answer.button.action).toBe('Abort');
});
