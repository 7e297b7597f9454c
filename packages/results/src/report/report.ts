import { summaryOf } from '@benchchain/runner';
import { listed, plural } from '@benchchain/schema';
import { describerOf } from '../run/details.js';
import { type ShownRun, verdictOf } from '../run/open.js';
import { notesOf } from '../run/overview.js';
import { sectionsOf } from '../run/sections.js';
import { countsText } from '../run/wording.js';
import { procedures } from './cases.js';
import { equipment, facts } from './facts.js';
import { failures } from './failures.js';
import { markup } from './markup.js';
import { plots } from './plots.js';
import { STYLE } from './style.js';

export interface ReportOptions {
  /** Every step and plot, however long the run. */
  complete?: boolean;
}

const MOST_NOTES = 40;

/** The inside of a CSS string. */
function cssText(text: string): string {
  return text.replace(/[^\p{L}\p{N} ·-]/gu, (character) => `\\${character.codePointAt(0)?.toString(16)} `);
}

/** One page that needs nothing else and runs no script. The same run always gives the same bytes. */
export function renderReport(run: ShownRun, { complete = false }: ReportOptions = {}): string {
  const { record, snapshot } = run;
  const summary = summaryOf(record);
  const { id, mode, partial, serial, suite, counts, total } = summary;
  const outcome = verdictOf(run);
  const describe = describerOf(snapshot);
  const sections = sectionsOf(record);
  const title =
    suite ?? (summary.procedures.length > 3 ? `${summary.procedures.length} procedures` : listed(summary.procedures));
  const rehearsal = mode !== 'real' && `${mode.toUpperCase()} RUN`;
  const qualifiers = [...(rehearsal ? [mode] : []), ...(partial ? ['partial'] : [])].join(', ');
  const heading = [rehearsal, outcome.toUpperCase(), title, serial, id].filter(Boolean).join(' · ');
  // The banner says what the first caveat would.
  const notes = notesOf(run, summary.notes).filter((note) => !note.startsWith(`A ${mode} run`));
  return markup`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width,initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${heading}</title><style>${STYLE}@page{@bottom-left{content:"${cssText(heading)}"}}</style></head>
<body>${rehearsal && markup`<div class="banner"><p><b>${rehearsal}</b>No hardware was tested. This shows that the test runs, and is no evidence about a unit.</p></div><div class="watermark" aria-hidden="true">${rehearsal}</div>`}
<header><div><div class="soft">Test report ${id}</div><h1>${title}</h1><div>${plural(total, 'test case run')}: ${countsText(counts)}${outcome === 'done' && '. Nothing was judged.'}</div></div>
<div class="verdict ${outcome}${qualifiers && ' qualified'}">${outcome}<small>${qualifiers}</small></div></header>
${facts(record, summary)}
${notes.slice(0, complete ? undefined : MOST_NOTES).map((note) => markup`<p class="note">${note}</p>`)}
${failures(sections, describe)}
${procedures(sections, describe, id, complete)}
${plots(record, complete)}
${equipment(record)}
<footer>Derived from the journal of run ${id}; <code>benchchain verify</code> checks the two against each other.<br>Definitions: SHA-256 ${summary.definitions_hash}</footer>
</body></html>
`.text;
}
