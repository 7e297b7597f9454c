import { stringify } from 'csv-stringify/sync';
import { escapeUTF8 } from 'entities/escape';
import { countStatuses, type MatrixRow, verdictOf } from './matrix.js';

const COLUMNS = [
  'Requirement',
  'Text',
  'Status',
  'Checkpoint',
  'Procedure',
  'Case',
  'Check',
  'Standing',
  'Outcome',
  'Run',
  'Time',
  'Serial',
  'Changed since',
];
/** The first columns describe the requirement, and are the same in all its lines. */
const OF_REQUIREMENT = 3;

const STYLE = `body{font:14px/1.45 system-ui,sans-serif;margin:2rem;color:#1c2330}table{border-collapse:collapse;width:100%}
th,td{border:1px solid #ccd2dc;padding:.3rem .5rem;text-align:left;vertical-align:top;white-space:pre-line}
th{background:#eef1f6;position:sticky;top:0}tbody{break-inside:avoid}
.passed{background:#d9f2df}.failed,.error{background:#fbdada}.stale,.unconfirmed{background:#fdf0cc}.uncovered,.not_run{background:#e8e8ec}`;

/** One line for each case of each checkpoint, and one for a checkpoint that has none. */
function linesOf({ id, title, text, status, outdated, checkpoints }: MatrixRow): string[][] {
  const head = [id, [title, text].filter(Boolean).join('\n'), status];
  return checkpoints.flatMap((checkpoint) =>
    (checkpoint.links.length > 0 ? checkpoint.links : [undefined]).map((link) => {
      const { outcome, run_id, at, serial } = link?.result ?? {};
      const changed = new Set([
        ...(outdated ? ['requirement'] : []),
        ...(link?.changed ?? []),
        ...(link?.gone ? ['no longer there'] : []),
      ]);
      const cells = [
        checkpoint.text,
        link?.procedure,
        link?.name,
        link?.check,
        link?.status ?? 'uncovered',
        outcome,
        run_id,
        at,
        serial,
      ];
      return [...head, ...cells.map((cell) => cell ?? ''), [...changed].join(', ')];
    }),
  );
}

/** Text that a spreadsheet would run gets a leading `'`, and a `;` stays within its cell whatever the list separator is. */
export function matrixCsv(rows: readonly MatrixRow[]): string {
  return stringify([COLUMNS, ...rows.flatMap(linesOf)], { bom: true, escape_formulas: true, quoted_match: /[;\t]/ });
}

export function matrixHtml(rows: readonly MatrixRow[], at: string): string {
  const bodies = rows.map(linesOf).map((lines) => {
    const cell = (text: string, column: number, first: boolean): string => {
      if (column < OF_REQUIREMENT && !first) return '';
      const span = column < OF_REQUIREMENT && lines.length > 1 ? ` rowspan="${lines.length}"` : '';
      const coloured = COLUMNS[column] === 'Status' || COLUMNS[column] === 'Standing';
      return `<td${span}${coloured ? ` class="${text}"` : ''}>${escapeUTF8(coloured ? text.replace('_', ' ') : text)}</td>`;
    };
    return `<tbody>${lines.map((cells, index) => `<tr>${cells.map((text, column) => cell(text, column, index === 0)).join('')}</tr>`).join('')}</tbody>`;
  });
  return `<!doctype html>
<html lang="en"><head><meta charset="utf-8"><title>Coverage matrix</title><style>${STYLE}</style></head>
<body><h1>Coverage matrix</h1><p>${verdictOf(countStatuses(rows))} Computed at ${at}.</p>
<table><thead><tr>${COLUMNS.map((name) => `<th scope="col">${name}</th>`).join('')}</tr></thead>
${bodies.join('\n')}
</table></body></html>
`;
}
