import * as z from 'zod';
import { describable, listOf, Title } from './scalars.js';

/** A whole procedure, or one of its cases. */
export const CaseSelector = z.strictObject({ procedure: Title, name: Title.optional() });
export type CaseSelector = z.infer<typeof CaseSelector>;

/** A suite without a status is active. A retired one cannot be run. */
export const SuiteStatus = z.enum(['draft', 'active', 'retired']);

/** The cases that it names, and those that have one of `with_tags`. */
export const Suite = z.strictObject({
  name: Title,
  ...describable,
  status: SuiteStatus.optional(),
  cases: listOf(CaseSelector).optional(),
  with_tags: listOf(Title).optional(),
});
export type Suite = z.infer<typeof Suite>;
