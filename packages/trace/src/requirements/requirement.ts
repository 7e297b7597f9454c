import type { FileContent, Model } from '@benchchain/chain';
import { hashOf, refuse, type Source } from '@benchchain/schema';
import * as z from 'zod';
import { BOOKKEEPING, columnKey } from '../files/column-names.js';
import { recordReader } from '../files/records.js';

export const Requirement = z.strictObject({
  id: z.string().min(1),
  title: z.string().optional(),
  text: z.string().optional(),
  /** It only structures its document, so nothing has to cover it. */
  heading: z.literal(true).optional(),
  /** The heading, document or sheet that it stands under. */
  section: z.string().optional(),
  attributes: z.record(z.string(), z.string()).optional(),
  /** Where it stood in the file that it was last changed by. */
  line: z.number().optional(),
  /** When an import last changed what it demands. */
  changed_at: z.string().optional(),
});
export type Requirement = z.infer<typeof Requirement>;

export type SourcedRequirement = Requirement & { source: string };

/** Reads a tracked file, from a draft or from a store. */
export type ReadFile = (path: string) => FileContent | undefined;

const readRecords = recordReader(Requirement);

export function requirementsOf({ name, requirements_file: path }: Source, read: ReadFile): readonly Requirement[] {
  if (path === undefined) return [];
  const content = read(path);
  if (content === undefined)
    refuse(
      'not-found',
      `${path}, which holds the requirements of "${name}", is gone.`,
      'Restore it, or import them again.',
    );
  return readRecords(path, content);
}

export function allRequirements(model: Model, read: ReadFile): SourcedRequirement[] {
  return model
    .all('source')
    .flatMap((source) => requirementsOf(source, read).map((item) => ({ ...item, source: source.name })));
}

/** What a requirement demands. A new status, owner or date leaves it as it was; a limit in an attribute does not. */
export function demandOf({ title = '', text = '', attributes = {} }: Requirement): string {
  const telling = Object.entries(attributes).filter(([name]) => !BOOKKEEPING.test(columnKey(name)));
  return [title, text, ...telling.map(([name, value]) => `${columnKey(name)}=${value}`).sort()]
    .map((part) => part.replace(/\s+/g, ' '))
    .join('\n');
}

/** Identifies one wording of a requirement, in decisions and mappings. */
export function revisionOf(requirement: Requirement): string {
  return hashOf(demandOf(requirement)).slice(0, 12);
}
