import type { RunRecord, RunSummary } from '@benchchain/runner';
import { listed } from '@benchchain/schema';
import { serialLabel, starterLabel } from '../run/wording.js';
import { durationText } from './cases.js';
import { type Markup, markup } from './markup.js';

/** The unit, the bench and the circumstances of a run. */
export function facts(record: RunRecord, summary: RunSummary): Markup {
  const { started_at, finished_at, started_by, labels = {}, bench } = summary;
  const entries: [string, string | undefined | false][] = [
    ['Unit', serialLabel(record) ?? 'not identified'],
    ['Part', summary.part],
    ['Started', `${started_at.slice(0, 10)} ${started_at.slice(11, 19)} UTC`],
    ['Took', finished_at && durationText(Date.parse(finished_at) - Date.parse(started_at))],
    ['Bench', bench ?? 'none'],
    ['Station', summary.station],
    ['Operator', summary.operator && `${summary.operator}${summary.unattended ? ' (unattended)' : ''}`],
    ['Started by', started_by.name !== summary.operator && starterLabel(started_by)],
    ['Suite', summary.suite],
    ['Plan', summary.plan],
    ['Release', summary.release],
    ...Object.entries(labels),
    ['Clean-up', summary.cleanup_confirmed ? 'confirmed' : 'NOT confirmed'],
  ];
  return markup`<dl>${entries.map(([name, value]) => value && markup`<div><dt>${name}</dt><dd>${value}</dd></div>`)}</dl>`;
}

export function equipment({ devices, header }: RunRecord): Markup {
  const rows = devices.map(
    ({ name, driver, identity, calibration_due }) =>
      markup`<tr class="step"><td>${name}</td><td>${driver}</td><td>${identity ?? 'not known'}</td><td>${calibration_due ?? 'not stated'}</td></tr>`,
  );
  return markup`${rows.length > 0 && markup`<h2>Equipment</h2><table><thead><tr><th>Device</th><th>Driver</th><th>Identity</th><th>Calibration due</th></tr></thead>${rows}</table>`}
${header.acknowledged?.length ? markup`<h2>Unreviewed changes that were acknowledged</h2><p>${listed(header.acknowledged, 200)}</p>` : undefined}`;
}
