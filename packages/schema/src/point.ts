import * as z from 'zod';
import { describable, Flag, Identifier, mapOf, Numeric, Title, wholeNumber } from './scalars.js';

export const SCALAR_TYPES = ['number', 'integer', 'boolean', 'text'] as const;

const typeKeys = {
  type: Identifier.describe('number, integer, boolean, text or a record type'),
  list: Flag.optional(),
  unit: Title.optional(),
  values: mapOf(wholeNumber(), Title).optional().describe('Names for integers'),
};

/** A field of a record, or a parameter of a request. */
export const Field = z.strictObject({ ...typeKeys, description: z.string().optional() });
export type Field = z.infer<typeof Field>;

export const RecordType = z.strictObject({ name: Identifier, ...describable, fields: mapOf(Field, Identifier) });
export type RecordType = z.infer<typeof RecordType>;

export const Access = z.enum(['set', 'read', 'set_and_read', 'request', 'events']);
export type Access = z.infer<typeof Access>;

/** Something a test sets or observes, named for what it is and not for the equipment behind it. */
export const Point = z.strictObject({
  name: Identifier,
  ...describable,
  access: Access,
  ...typeKeys,
  parameters: mapOf(Field, Identifier).optional().meta({ brief: 'Of a request: name to {type, unit}' }),
  range: z
    .strictObject({ min: Numeric.optional(), max: Numeric.optional() })
    .optional()
    .meta({ brief: '{min, max}: all it can give' }),
  sensitive: Flag.optional(),
});
export type Point = z.infer<typeof Point>;
