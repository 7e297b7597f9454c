import type { Report } from '@benchchain/checks';
import { convert, isNumberType, type Problem, toValue, type ValueType } from '@benchchain/schema';
import type { Route } from './wiring.js';

export function entryType(type: ValueType): ValueType {
  return type.type === 'list' ? type.of : type;
}

/** What is wrong with the keys that convert between a device's values and a point's. */
export function* conversionReports({ point, conversion }: Route): Generator<Report> {
  const type = entryType(point.type);
  for (const key of ['unit', 'scale', 'offset', 'overload'] as const) {
    if (conversion[key] === undefined || isNumberType(type)) continue;
    yield { rule: 'wrong-type', path: [key], message: `${key} needs a point that is a number.`, fix: 'Remove it.' };
  }
  const { unit, map = {} } = conversion;
  if (unit !== undefined && isNumberType(type) && convert(1, unit, point.unit ?? '') === undefined) {
    yield {
      rule: 'wrong-dimension',
      path: ['unit'],
      message: `${unit} cannot be converted to ${point.unit ?? 'a number without a unit'}.`,
      fix: "Write a multiple of the point's unit, and use scale for a sensor's factor.",
    };
  }
  for (const [word, meaning] of Object.entries(map)) {
    const problems: Problem[] = [];
    toValue(type, meaning, problems);
    yield* problems.map((problem) => ({ ...problem, path: ['map', word] }));
  }
}
