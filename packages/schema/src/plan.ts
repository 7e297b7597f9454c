import * as z from 'zod';
import { describable, listOf, mapOf, Title, wholeNumber } from './scalars.js';

const Moment = z.iso.datetime({ offset: true, error: 'must be a time such as 2027-03-01T08:00:00Z' });

/** One pass through a plan. Only runs that start between its ends count towards it. */
export const Cycle = z.strictObject({
  name: Title,
  started: Moment,
  closed: Moment.optional(),
  /** How many test cases stood how when it was closed. */
  result: mapOf(wholeNumber(0)).optional(),
});
export type Cycle = z.infer<typeof Cycle>;

/** Suites that must pass on real units, worked through in cycles. */
export const Plan = z.strictObject({
  name: Title,
  ...describable,
  suites: listOf(Title).optional(),
  cycles: listOf(Cycle).optional(),
});
export type Plan = z.infer<typeof Plan>;
