import * as z from 'zod';
import { describable, listOf, Title } from './scalars.js';

/** A whole procedure, or one of its cases. */
export const CaseSelector = z.strictObject({ procedure: Title, name: Title.optional() });
export type CaseSelector = z.infer<typeof CaseSelector>;

/** A selection of cases, by name or by tag. */
export const Suite = z.strictObject({
  name: Title,
  ...describable,
  status: z.enum(['draft', 'active', 'retired']).optional(),
  cases: listOf(CaseSelector).optional(),
  with_tags: listOf(Title).optional(),
});
export type Suite = z.infer<typeof Suite>;
