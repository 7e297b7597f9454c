import { defineOperation, page, pageText, pagingKeys } from '@benchchain/operations';
import { quote } from '@benchchain/schema';
import * as z from 'zod';
import { shortened } from '../files/text.js';
import { requirementFilter, requirementMatcher } from '../requirements/filter.js';
import {
  COVERAGE_STATUSES,
  computeMatrix,
  countStatuses,
  type MatrixLink,
  type MatrixRow,
  verdictOf,
} from './matrix.js';

const LINKS_SHOWN = 5;

export const coverageMatrix = defineOperation({
  name: 'coverage_matrix',
  toolset: 'coverage',
  description: 'Each requirement with its checkpoints, cases, checks and latest real results, worst first.',
  effect: 'read',
  input: z.strictObject({ ...requirementFilter, status: z.enum(COVERAGE_STATUSES).optional(), ...pagingKeys }),
  async run({ status, cursor, limit, ...filter }, { store }) {
    if (filter.source !== undefined) (await store.model()).require('source', filter.source);
    const rows = await computeMatrix(store, requirementMatcher(filter));
    const ordered = COVERAGE_STATUSES.filter((item) => item === (status ?? item)).flatMap((item) =>
      rows.filter((row) => row.status === item),
    );
    const [requirements, info] = page(ordered, { cursor, limit }, (row) => ({
      ...row,
      text: limit ? row.text : row.text && shortened(row.text, 300),
      checkpoints: row.checkpoints.map((item) => ({
        ...item,
        links: item.links.slice(0, limit ? undefined : LINKS_SHOWN),
        links_total: item.links.length,
      })),
    }));
    return { counts: countStatuses(rows), requirements, ...info };
  },
  text: ({ counts, requirements, ...info }) =>
    pageText(
      verdictOf(counts),
      requirements.flatMap((row) => [
        rowText(row),
        ...row.checkpoints.flatMap(({ text, status, links, links_total }) => [
          ...(row.checkpoints.length > 1 || text ? [`  ${status}: ${text ?? 'as a whole'}`] : []),
          ...links.map(linkText),
          ...(links_total > links.length
            ? [`    and ${links_total - links.length} more; give a limit to list them`]
            : []),
        ]),
      ]),
      info,
    ),
});

function rowText({ id, status, title, text, outdated, confirmed_by }: MatrixRow): string {
  const note = outdated
    ? ' (its checkpoints are for an earlier wording)'
    : confirmed_by
      ? ` (checkpoints confirmed by ${confirmed_by})`
      : '';
  return `${id} ${status}: ${quote([title, text].filter(Boolean).join(': '))}${note}`;
}

function linkText({ procedure, name, check, gone, status, result, changed = [] }: MatrixLink): string {
  const run = result ? `; ${result.outcome} in run ${result.run_id}${result.serial ? ` on ${result.serial}` : ''}` : '';
  const since = changed.length > 0 ? `; the ${changed.join(' and the ')} changed since` : '';
  return `    ${status}: ${quote(name)} in ${quote(procedure)}${check ? `, check ${quote(check)}` : ''}${gone ? ' is no longer there' : run + since}`;
}

export const exportCoverage = defineOperation({
  name: 'export_coverage',
  toolset: 'coverage',
  description: 'The whole coverage matrix as a CSV file or as one HTML page.',
  effect: 'read',
  only: ['person', 'pipeline'],
  input: z.strictObject({ format: z.enum(['csv', 'html']), ...requirementFilter }),
  async run({ format, ...filter }, { store, clock }) {
    if (filter.source !== undefined) (await store.model()).require('source', filter.source);
    const rows = await computeMatrix(store, requirementMatcher(filter));
    const { matrixCsv, matrixHtml } = await import('./matrix-files.js');
    const content = format === 'csv' ? matrixCsv(rows) : matrixHtml(rows, new Date(clock.now()).toISOString());
    return { file_name: `coverage.${format}`, media_type: `text/${format}`, counts: countStatuses(rows), content };
  },
  text: ({ content }) => content,
});
