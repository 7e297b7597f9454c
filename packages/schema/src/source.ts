import * as z from 'zod';
import { describable, Flag, Title } from './scalars.js';

export const SourceContents = z.enum(['requirements', 'tests']);
export type SourceContents = z.infer<typeof SourceContents>;

/** A place that requirements or existing tests come from. */
export const Source = z.strictObject({
  name: Title,
  ...describable,
  holds: SourceContents,
  /** A file name or an address. It is a note for people, and is never opened. */
  location: z.string().optional(),
  /** Named by an assistant, and not yet confirmed by a person. */
  proposed: Flag.optional(),
  /** The tracked file with its requirements. They stay out of the model, so that their number does not slow it. */
  requirements_file: z
    .string()
    .regex(/^requirements\/[\w-]+\.json$/, 'must be a path such as requirements/power.json')
    .optional(),
});
export type Source = z.infer<typeof Source>;
