import type { Context } from '@benchchain/operations';
import { plural, quote, refuse, Title, wholeNumber } from '@benchchain/schema';
import * as z from 'zod';
import { type GivenFile, IMPORT_LIMITS, type Remarks, type Skipped } from './file.js';
import { shortened, unique } from './text.js';

/** The keys that both imports take. */
export const importKeys = {
  path: z.string().optional().describe('A local file; or give file_name with text or base64'),
  file_name: z.string().optional(),
  text: z.string().optional(),
  base64: z.string().optional(),
  preview: z.boolean().optional(),
  source: Title.optional().describe('Default: named after the file'),
  sheet: z.string().optional(),
  limit: wholeNumber(1, 1_000_000).optional(),
};

type FileInput = Partial<Record<'path' | 'file_name' | 'text' | 'base64', string>>;

export async function givenFile({ path, file_name, text, base64 }: FileInput, context: Context): Promise<GivenFile> {
  const named = path ?? file_name;
  if (named === undefined || [path, text, base64].filter((given) => given !== undefined).length !== 1) {
    refuse('invalid', 'Give exactly one file.', 'Give path, or else file_name with text or with base64.');
  }
  if (base64 !== undefined && /[^\w+/=\s-]/.test(base64))
    refuse('invalid', 'base64 holds other characters.', 'Send text as text.');
  const bytes =
    path === undefined
      ? Buffer.from(text ?? base64 ?? '', text === undefined ? 'base64' : 'utf8')
      : await readLocal(path, context);
  if (bytes.length > IMPORT_LIMITS.fileBytes) {
    refuse(
      'too-large',
      `${quote(named)} is over the limit of ${IMPORT_LIMITS.fileBytes} bytes.`,
      'Export it in parts.',
    );
  }
  return { name: (file_name ?? named).split(/[\\/]/).at(-1) as string, bytes };
}

async function readLocal(path: string, { readUserFile }: Context): Promise<Uint8Array> {
  if (!readUserFile)
    refuse('forbidden', 'This server reads no file by its path.', 'Send file_name with text or base64.');
  return readUserFile(path, IMPORT_LIMITS.fileBytes);
}

/** What both imports answer. Lists are cut at `limit`, and their totals are not. */
export interface ImportReport extends Remarks {
  preview: boolean;
  source: string;
  imported: number;
  created: number;
  updated: number;
  unchanged: number;
  skipped_total: number;
  warnings_total: number;
  history_id?: number;
}

export const DEFAULT_LISTED = 8;

export function cutRemarks(
  remarks: Remarks,
  limit: number | undefined,
): Remarks & Pick<ImportReport, 'skipped_total' | 'warnings_total'> {
  const warnings = unique(remarks.warnings);
  const skipped = remarks.skipped.toSorted(
    (a, b) => (a.sheet ?? '').localeCompare(b.sheet ?? '') || (a.line ?? 0) - (b.line ?? 0),
  );
  return {
    skipped: skipped.slice(0, limit ?? DEFAULT_LISTED),
    skipped_total: skipped.length,
    unknown_columns: unique(remarks.unknown_columns)
      .slice(0, limit ?? 60)
      .map((name) => shortened(name, 60)),
    warnings: warnings.slice(0, limit ?? DEFAULT_LISTED),
    warnings_total: warnings.length,
  };
}

export function verdictText(report: ImportReport, what: string): string {
  const { preview, source, created, updated, unchanged } = report;
  const counts = `${created} new, ${updated} updated, ${unchanged} unchanged`;
  return `${preview ? 'Preview, nothing written: would import' : 'Imported'} ${what} from ${quote(source)} (${counts}).`;
}

export function remarksText(report: ImportReport): string[] {
  const placed = ({ sheet, line, reason }: Skipped): string => {
    const place = [sheet !== undefined && `sheet ${quote(sheet)}`, line && `line ${line}`].filter(Boolean).join(', ');
    return `${place}: ${reason}`;
  };
  return [
    ...section(`Skipped ${report.skipped_total}:`, report.skipped.map(placed), report.skipped_total),
    ...(report.unknown_columns.length > 0
      ? [`Columns that were not recognised: ${report.unknown_columns.map(quote).join(', ')}.`]
      : []),
    ...section(`${plural(report.warnings_total, 'warning')}:`, report.warnings, report.warnings_total),
  ];
}

/** A heading and its indented lines, or nothing where there are none. */
export function section(heading: string, lines: readonly string[], total = lines.length): string[] {
  const more = total > lines.length ? [`and ${total - lines.length} more; a larger limit lists them`] : [];
  return total > 0 ? [heading, ...[...lines, ...more].map((line) => `  ${line}`)] : [];
}
