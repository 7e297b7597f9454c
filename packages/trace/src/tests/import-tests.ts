import { applyChange, defineOperation } from '@benchchain/operations';
import { listed, plural, quote, Title } from '@benchchain/schema';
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
import { unique } from '../files/text.js';
import type { ImportedCase } from './merge.js';
import type { ImportFinding } from './plan.js';
import { TEST_ROLES } from './table/options.js';

export interface TestsReport extends ImportReport {
  /** The count with variants expanded. */
  runs: number;
  procedures: string[];
  cases: ImportedCase[];
  /** Cases of earlier imports that the file no longer has. They are kept. */
  missing: string[];
  missing_total: number;
  steps_reused: number;
  steps_created: number;
  undefined_checks: number;
  requests: number;
  findings: ImportFinding[];
  findings_total: number;
}

export const importTests = defineOperation({
  name: 'import_tests',
  toolset: 'import',
  description:
    'Import tests from Gherkin, CSV or XLSX; again, it updates. Checks that match no step stay undefined, with requests.',
  effect: 'change',
  input: z.strictObject({
    ...importKeys,
    procedure: Title.optional(),
    columns: z
      .record(z.string(), z.enum(TEST_ROLES))
      .optional()
      .meta({ brief: 'Column name to id, name, action, expected, min, max, unit, condition, ignore…' }),
    decimal_comma: z.boolean().optional(),
    overwrite: z.boolean().optional().describe('Replace cases edited here'),
  }),
  async run(input, context): Promise<TestsReport> {
    const [{ readTests }, { planTests }] = await Promise.all([import('./read-file.js'), import('./plan.js')]);
    const file = await givenFile(input, context);
    const { procedures, ...remarks } = await readTests(file, input);
    const { preview = false, limit = DEFAULT_LISTED } = input;
    const origin = {
      fileName: file.name,
      source: input.source,
      procedure: input.procedure,
      overwrite: input.overwrite,
    };
    const { result, entry } = await applyChange(context, { operation: 'import_tests', preview }, (draft, planning) =>
      planTests(draft, procedures, origin, { ...context, ...planning }),
    );
    const { cases, steps, missing, findings } = result;
    const count = (change: ImportedCase['change']): number => cases.filter((item) => item.change === change).length;
    return {
      preview,
      source: result.source,
      imported: cases.length,
      runs: cases.reduce((total, { runs }) => total + runs, 0),
      created: count('created'),
      updated: count('updated'),
      unchanged: count('unchanged'),
      procedures: unique(cases.map(({ procedure }) => procedure)),
      cases: cases.slice(0, limit),
      missing: missing.slice(0, limit),
      missing_total: missing.length,
      steps_reused: steps.reused.size,
      steps_created: steps.created.length,
      undefined_checks: steps.undefinedChecks.size,
      requests: result.requests,
      findings: findings.slice(0, input.limit ?? 4),
      findings_total: findings.length,
      ...cutRemarks(
        {
          ...remarks,
          skipped: [...remarks.skipped, ...result.skipped],
          warnings: [...remarks.warnings, ...steps.warnings],
        },
        input.limit,
      ),
      history_id: entry?.id,
    };
  },
  text: (report) =>
    [
      verdictText(report, `${plural(report.imported, 'test case')} with ${plural(report.runs, 'run')}`),
      ...(report.imported > 0 ? [stepsText(report)] : []),
      ...(report.preview
        ? section(
            'Cases:',
            report.cases.map(({ name, line, change }) => `line ${line}: ${quote(name)} (${change})`),
            report.imported,
          )
        : []),
      ...section('No longer in the file, and kept:', report.missing.map(quote), report.missing_total),
      ...remarksText(report),
      ...section(
        `${plural(report.findings_total, 'finding')}:`,
        report.findings.map(({ severity, rule, message }) => `${severity} [${rule}] ${message}`),
        report.findings_total,
      ),
    ].join('\n'),
});

function stepsText({ procedures, steps_reused, steps_created, undefined_checks, requests }: TestsReport): string {
  const open = undefined_checks > 0 ? `, ${plural(undefined_checks, 'check')} undefined` : '';
  return `In ${listed(procedures.map(quote))}: ${plural(steps_reused, 'step')} reused, ${steps_created} new for the operator${open}; ${plural(requests, 'request')} for an assistant.`;
}
