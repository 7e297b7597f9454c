import * as z from 'zod';
import { isMistake, type Mistake, parseQuantity, valueIn } from './quantity.js';
import { describable, Identifier, mapOf, Scalar, Title } from './scalars.js';

/** One row of a datasheet's table. `typical` is for information and never becomes a limit. */
export const Characteristic = z.strictObject({
  description: z.string().optional(),
  min: Scalar.optional(),
  typical: Scalar.optional(),
  max: Scalar.optional(),
  unit: Title.optional(),
  conditions: Scalar.optional(),
  page: Scalar.optional(),
});
export type Characteristic = z.infer<typeof Characteristic>;

/** What shows that a row was miscopied: a value that is no number, units that do not agree, or values out of order. */
export function characteristicFaults({ min, typical, max, unit }: Characteristic): Mistake[] {
  const parsed = [min, typical, max].flatMap((written) => (written === undefined ? [] : [parseQuantity(written)]));
  const common = unit ?? parsed.flatMap((item) => (isMistake(item) || !item.unit ? [] : [item.unit]))[0];
  const values = parsed.map((item) => (isMistake(item) ? item : valueIn(item, common)));
  const mistakes = values.filter((value) => typeof value !== 'number');
  const numbers = values.filter((value) => typeof value === 'number');
  if (mistakes.length > 0 || numbers.every((value, index) => value >= (numbers[index - 1] ?? value))) return mistakes;
  const fix = 'Order them by value, also where the datasheet orders negative ones by size.';
  return [{ rule: 'impossible-limits', message: 'min, typical and max are out of order.', fix }];
}

/** A part, named by its part number. */
export const Part = z.strictObject({
  name: Title,
  ...describable,
  datasheet: z.string().optional(),
  characteristics: mapOf(Characteristic, Identifier),
});
export type Part = z.infer<typeof Part>;
