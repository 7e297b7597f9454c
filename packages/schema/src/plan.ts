import * as z from 'zod';
import { describable, listOf, Title } from './scalars.js';

/** Suites that must pass on real units, worked through in cycles. */
export const Plan = z.strictObject({
  name: Title,
  ...describable,
  suites: listOf(Title).optional(),
  cycles: listOf(z.strictObject({ name: Title, started: z.string(), closed: z.string().optional() })).optional(),
});
export type Plan = z.infer<typeof Plan>;
