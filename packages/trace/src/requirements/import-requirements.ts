import { applyChange, defineOperation } from '@benchchain/operations';
import { plural, quote, refuse } from '@benchchain/schema';
import * as z from 'zod';
import {
  cutRemarks,
  DEFAULT_LISTED,
  givenFile,
  type ImportReport,
  importKeys,
  remarksText,
  section,
  verdictText,
} from '../files/input.js';
import { shortened } from '../files/text.js';
import { REQUIREMENT_ROLES } from './options.js';

export interface RequirementsReport extends ImportReport {
  /** How many of those imported are headings, which need no test. */
  headings: number;
  requirements: { id: string; text: string; line?: number }[];
  /** Ids whose demand changed, so that their results are stale. */
  reworded: string[];
  reworded_total: number;
  removed: string[];
  removed_total: number;
}

export const importRequirements = defineOperation({
  name: 'import_requirements',
  toolset: 'import',
  description: 'Import requirements from ReqIF, ReqIFz, CSV, XLSX or Markdown; again, it updates the source.',
  effect: 'change',
  input: z.strictObject({
    ...importKeys,
    columns: z
      .record(z.string(), z.enum(REQUIREMENT_ROLES))
      .optional()
      .meta({ brief: `Column name to ${REQUIREMENT_ROLES.join(', ')}` }),
    prefix: z.string().trim().max(40).optional().describe('Put before each id'),
  }),
  async run(input, context): Promise<RequirementsReport> {
    const [{ readRequirements }, { planRequirements }] = await Promise.all([
      import('./read-file.js'),
      import('./plan.js'),
    ]);
    const file = await givenFile(input, context);
    const { requirements: read, ...remarks } = await readRequirements(file, input);
    const { preview = false, limit = DEFAULT_LISTED, prefix } = input;
    const [first] = remarks.skipped;
    if (read.length === 0)
      refuse(
        'invalid',
        `${quote(file.name)} holds no requirement.`,
        first ? `Line ${first.line ?? 1}: ${first.reason}` : 'Export it again.',
      );
    const requirements = prefix ? read.map((item) => ({ ...item, id: prefix + item.id })) : read;
    const { result, entry } = await applyChange(context, { operation: 'import_requirements', preview }, (draft) =>
      planRequirements(draft, requirements, { fileName: file.name, source: input.source }, context),
    );
    const { source, created, updated, reworded, removed } = result;
    return {
      preview,
      source,
      imported: requirements.length,
      headings: requirements.filter(({ heading }) => heading).length,
      created: created.length,
      updated: updated.length,
      unchanged: requirements.length - created.length - updated.length,
      requirements: requirements
        .slice(0, limit)
        .map(({ id, title, text, line }) => ({ id, text: shortened(text ?? title ?? '', 160), line })),
      reworded: reworded.slice(0, limit),
      reworded_total: reworded.length,
      removed: removed.slice(0, limit),
      removed_total: removed.length,
      ...cutRemarks(remarks, input.limit),
      history_id: entry?.id,
    };
  },
  text: (report) =>
    [
      verdictText(
        report,
        plural(report.imported - report.headings, 'requirement') +
          (report.headings ? ` and ${plural(report.headings, 'heading')}` : ''),
      ),
      ...(report.preview
        ? section(
            'They are:',
            report.requirements.map(({ id, text }) => `${id}: ${quote(text)}`),
            report.imported,
          )
        : []),
      ...section('Reworded, so their results are stale:', report.reworded, report.reworded_total),
      ...section('Removed, as the file no longer has them:', report.removed, report.removed_total),
      ...remarksText(report),
    ].join('\n'),
});
