import * as z from 'zod';
import { listOf, Milliseconds, Title, wholeNumber } from './scalars.js';

export const FORMAT = 1;
export const SETTINGS_FILE = 'benchchain.yaml';

export const Settings = z.strictObject({
  format: wholeNumber(1),
  name: Title.optional(),
  station: Title.optional(),
  /** How long one clean-up step may take. */
  cleanup_timeout: Milliseconds.optional(),
  /** Modules whose default export is a driver, or a list of drivers. */
  drivers: listOf(z.string()).optional(),
});
export type Settings = z.infer<typeof Settings>;
