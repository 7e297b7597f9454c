import * as z from 'zod';
import { describable, Title } from './scalars.js';

/** A place that requirements or existing tests come from. */
export const Source = z.strictObject({ name: Title, ...describable });
export type Source = z.infer<typeof Source>;
