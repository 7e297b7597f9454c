import { resolverFor } from '@benchchain/chain';
import { describe, expect, test } from 'vitest';
import { modelWith } from './harness.js';

const PARTS = {
  'parts/a.yaml': {
    name: 'A',
    characteristics: {
      out: { min: 3200, typical: 3300, max: 3400, unit: 'mV' },
      top: { max: '4 V' },
      usual: { typical: 1 },
      share: { max: 50, unit: '%' },
    },
  },
  'parts/b.yaml': { name: 'B', characteristics: { out: { min: '4.9 V', max: '5.1 V' } } },
};

/** The bounds of a line, or the rule of its first problem. */
function meaning(sentence, text, does, part) {
  const step = { kind: 'check', sentence, does: { type: 'read', point: 'output_voltage', ...does } };
  const model = modelWith({ 'steps/test.yaml': [step], ...PARTS });
  const resolver = resolverFor(model, part);
  const { action, problems } = resolver.line('check', text);
  return action?.bounds ?? [...resolver.stepProblems(model.get('step', sentence)), ...problems][0].rule;
}

const literal = (does, part) => meaning('it holds', 'it holds', does, part);

describe('units', () => {
  test.each([
    ['at most {x}', 'at most 3300 mV', { max: 3.3 }],
    ['at most {x}', 'at most 3.3', { max: 3.3 }],
    ['at most {x} mV', 'at most 3300 mV', { max: 3.3 }],
    ['at most {x}V', 'at most 3300mV', { max: 3.3 }],
    ['at most {x} millivolts.', 'at most 5 millivolts.', { max: 0.005 }],
    ['at most {x} on channel A', 'at most 5 on channel A', { max: 5 }],
    ['at most {x} mV', 'at most 3 V mV', 'unit-mismatch'],
    ['at most {x} mv', 'at most 3 mv', 'unit-mismatch'],
    ['in mV, at most {x}', 'in mV, at most 3300', 'unit-mismatch'],
    ['at most {x} A', 'at most 3 A', 'wrong-dimension'],
    ['at most {x}', 'at most 3,3 V', 'decimal-comma'],
    ['at most {x}', 'at most ±5 mV', 'wrong-type'],
    ['at most {x}', 'at most 1e999', 'wrong-type'],
  ])('%s: %s', (sentence, text, expected) => {
    expect(meaning(sentence, text, { max: '{x}' })).toEqual(expected);
  });

  test('a bare number does not take the unit of the point where the line names another', () => {
    const does = { min: '{a}', max: '{b}' };
    expect(meaning('from {a} to {b} mV', 'from 3250 to 3350 mV', does)).toBe('unit-mismatch');
    expect(meaning('from {a} to {b}', 'from 3.25 to 3350 mV', does)).toBe('unit-mismatch');
    expect(meaning('from {a} to {b} mV', 'from 0 to 3350 mV', does)).toEqual({ min: 0, max: 3.35 });
  });
});

describe('limits', () => {
  test.each([
    [
      { nominal: '3.3 V', tolerance: '±2%' },
      { min: 3.234, max: 3.366 },
    ],
    [
      { nominal: 10, tolerance: '+/- 50 ppm' },
      { min: 9.9995, max: 10.0005 },
    ],
    [
      { nominal: 3, tolerance: 1, max: 3.5 },
      { min: 2, max: 3.5 },
    ],
    [{ nominal: 3 }, 'no-criterion'],
    [{ nominal: 3, tolerance: '-1%' }, 'impossible-limits'],
    [{ point: 'duty', nominal: 50, tolerance: '2%' }, 'unit-mismatch'],
    [{ min: 4, max: 3 }, 'impossible-limits'],
    [{ point: 'status', above: 1, below: 2 }, 'impossible-limits'],
    [{ point: 'label', min: 1 }, 'wrong-type'],
    [{ point: 'label', matches: '' }, 'bad-pattern'],
    [{ point: 'state', expect: 'Running' }, 'unknown-value'],
    [{ point: 'last_fault', fields: { 'detail:severty': 1 } }, 'unknown-field'],
    [{ point: 'fault_log', contains: {} }, 'no-criterion'],
    [{ point: 'input_voltage', min: 1 }, 'wrong-access'],
    [{ min: 1, within: 5 }, 'wrong-dimension'],
    [{ min: 1, within: '100 h' }, 'too-large'],
  ])('%j', (does, expected) => {
    expect(literal(does)).toEqual(expected);
  });
});

describe('parts', () => {
  test.each([
    ['A', { characteristic: 'out' }, { min: 3.2, max: 3.4 }],
    ['B', { characteristic: 'out' }, { min: 4.9, max: 5.1 }],
    ['A', { characteristic: 'out', guard_band: '10%' }, { min: 3.22, max: 3.38 }],
    ['A', { characteristic: 'out', guard_band: '5 mV' }, { min: 3.205, max: 3.395 }],
    ['A', { characteristic: 'top', guard_band: '10%' }, { max: 3.6 }],
    ['A', { characteristic: 'out', guard_band: '60%' }, 'impossible-limits'],
    ['A', { characteristic: 'out', guard_band: '-5 mV' }, 'wrong-type'],
    ['A', { characteristic: 'usual' }, 'no-criterion'],
    ['A', { characteristic: 'share' }, 'wrong-dimension'],
    ['B', { characteristic: 'top' }, 'unknown-characteristic'],
  ])('%s %j', (part, limits_from, expected) => {
    expect(literal({ limits_from }, part)).toEqual(expected);
  });

  test('a guard band in percent on a point in percent is ambiguous', () => {
    expect(literal({ point: 'duty', limits_from: { characteristic: 'share', guard_band: '2%' } }, 'A')).toBe(
      'unit-mismatch',
    );
    expect(literal({ point: 'duty', limits_from: { characteristic: 'share', guard_band: 2 } }, 'A')).toEqual({
      max: 48,
    });
  });
});
