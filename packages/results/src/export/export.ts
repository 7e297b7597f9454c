import { defineOperation } from '@benchchain/operations';
import { summaryOf } from '@benchchain/runner';
import * as z from 'zod';
import { openRun, type ShownRun, verdictOf } from '../run/open.js';
import { notesOf } from '../run/overview.js';

/** What `run.json` has, and under `procedures` every step with its readings. */
function renderJson(run: ShownRun): string {
  const summary = summaryOf(run.record);
  const verdict = { outcome: verdictOf(run), notes: notesOf(run, summary.notes), seal: run.seal };
  return `${JSON.stringify({ ...summary, ...verdict, procedures: run.record.procedures })}\n`;
}

async function renderHtml(run: ShownRun, complete: boolean): Promise<string> {
  return (await import('../report/report.js')).renderReport(run, { complete });
}

const FORMATS = {
  html: { extension: 'html', media_type: 'text/html', render: renderHtml },
  json: { extension: 'json', media_type: 'application/json', render: renderJson },
  csv: {
    extension: 'csv',
    media_type: 'text/csv',
    render: async (run: ShownRun) => (await import('./csv.js')).renderCsv(run),
  },
  junit: {
    extension: 'xml',
    media_type: 'application/xml',
    render: async (run: ShownRun) => (await import('./junit.js')).renderJunit(run),
  },
};

export const exportRun = defineOperation({
  name: 'export_run',
  toolset: 'runs',
  description: 'A run as a report, JUnit XML, CSV or JSON, made from its journal and redacted.',
  effect: 'read',
  only: ['person', 'pipeline'],
  input: z.strictObject({
    run_id: z.string().optional(),
    format: z.enum(['html', 'junit', 'csv', 'json']),
    complete: z.boolean().optional().describe('For html: every step, however long the run'),
  }),
  async run({ run_id, format, complete = false }, { store }) {
    const run = await openRun(store, run_id);
    const { extension, media_type, render } = FORMATS[format];
    const { id } = run.record.header;
    const content = await render(run, complete);
    return { run_id: id, outcome: verdictOf(run), file_name: `${id}.${extension}`, media_type, content };
  },
  text: ({ content }) => content,
});
