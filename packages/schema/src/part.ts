import * as z from 'zod';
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

/** A part, named by its part number. */
export const Part = z.strictObject({
  name: Title,
  ...describable,
  datasheet: z.string().optional(),
  characteristics: mapOf(Characteristic, Identifier),
});
export type Part = z.infer<typeof Part>;
