import type { StepDetail, StepRecord } from '@benchchain/runner';
import { type Outcome, plural } from '@benchchain/schema';
import { type Describer, originLabel, toldDetails } from '../run/details.js';
import { numbersIn } from '../run/numbers.js';
import { failuresFirst, type Section, wentWrong } from '../run/sections.js';
import { clip } from '../run/wording.js';
import { gauge } from './gauge.js';
import { type Content, type Markup, markup } from './markup.js';

/** Rows of steps that a report holds. Past that it would be slow to write and to open. */
const MOST_ROWS = 4_000;
/** Of a step that polled or swept, this many values are listed, and the failed ones. The plots have them all. */
const MOST_DETAILS = 40;
const LONGEST_VALUE = 600;

export function badge(outcome: Outcome): Markup {
  return markup`<span class="badge ${outcome}">${outcome}</span>`;
}

export function durationText(ms: number): string {
  if (ms < 1000) return `${Math.round(ms)} ms`;
  return ms < 120_000
    ? `${(ms / 1000).toFixed(1)} s`
    : `${Math.floor(ms / 60_000)} min ${Math.floor(ms / 1000) % 60} s`;
}

export function gaugesOf(detail: StepDetail | undefined): Content {
  if (detail?.type !== 'reading') return undefined;
  const numbers = numbersIn(detail.value, detail.bounds);
  const fields = [...new Set(numbers.map(({ field }) => field))];
  return fields.map((field) =>
    gauge(
      numbers.filter((number) => number.field === field),
      detail.passed === false,
    ),
  );
}

function detailCells(detail: StepDetail | undefined, step: StepRecord, describe: Describer): Markup {
  if (!detail) return markup`<td></td><td></td><td></td><td></td>`;
  const view = describe(detail);
  const { type, subject, actual, expected, passed, marks = [] } = view;
  const origin = markup`<td class="origin ${view.origin}">${[originLabel(view), ...marks].join(', ')}</td>`;
  if (type !== 'reading') {
    const verb = type === 'answer' ? `“${subject}”` : type === 'set' ? `${subject} set to` : subject;
    return markup`<td colspan="3"><span class="soft">${verb}</span> ${clip(actual, LONGEST_VALUE)}</td>${origin}`;
  }
  return markup`<td><span class="value${passed === false && ' wrong'}">${clip(actual, LONGEST_VALUE)}</span><small>${subject !== step.text && subject}</small></td><td>${clip(expected, LONGEST_VALUE)}</td><td>${gaugesOf(detail)}</td>${origin}`;
}

function listedDetails(all: StepDetail[], complete: boolean): StepDetail[] {
  if (complete || all.length <= MOST_DETAILS) return all;
  const failed = all.filter((detail) => detail.type === 'reading' && detail.passed === false).slice(0, MOST_DETAILS);
  const kept = new Set([...failed, ...all.slice(-MOST_DETAILS)]);
  return all.filter((detail) => kept.has(detail));
}

function stepRows(step: StepRecord, describe: Describer, complete: boolean): Markup {
  const told = toldDetails(step);
  const details = listedDetails(told, complete);
  const [first, ...rest] = details;
  const left = told.length - details.length;
  const judged = details.some((detail) => detail.type === 'reading' && detail.passed === false && detail.bounds);
  const message = step.outcome === 'failed' && judged ? undefined : step.message;
  const note = [message, left > 0 && ` ${left} more values are in measurements.json and series.json.`].filter(Boolean);
  return markup`<tr class="step ${step.kind} is-${step.outcome}"><td>${step.text}</td>${detailCells(first, step, describe)}<td>${badge(step.outcome)}</td></tr>
${rest.map((detail) => markup`<tr class="more is-${step.outcome}"><td></td>${detailCells(detail, step, describe)}<td></td></tr>`)}${note.length > 0 && markup`<tr class="more is-${step.outcome}"><td colspan="6" class="message">${note}</td></tr>`}`;
}

function sectionRows(section: Section, steps: readonly StepRecord[], describe: Describer, complete: boolean): Markup {
  const { number, label, outcome, testCase } = section;
  const cells = Object.entries(testCase?.values ?? {}).map(([column, cell]) => `${column} = ${cell}`);
  const left = section.steps.length - steps.length;
  const remarks = [
    ...cells,
    ...(testCase?.retried ? ['tried again'] : []),
    ...(left ? [`${plural(left, 'step')} not shown`] : []),
  ];
  return markup`<tbody id="case-${number}"><tr class="case"><th colspan="5">${label} <span class="soft">${remarks.join(' · ')}</span></th><td>${badge(outcome)}</td></tr>
${steps.map((step) => stepRows(step, describe, complete))}</tbody>`;
}

/** The steps to show of each section: failures come first, and the others fill the room that is left. */
function chooseSteps(sections: readonly Section[], complete: boolean): Map<Section, StepRecord[]> {
  const chosen = new Map<Section, StepRecord[]>();
  let room = complete ? Infinity : MOST_ROWS;
  for (const section of failuresFirst(sections)) {
    if (room <= 0) break;
    const wrong = new Set(section.steps.filter(wentWrong).slice(0, room));
    const steps = section.steps.filter((step, index) => index < room - wrong.size || wrong.has(step));
    chosen.set(section, steps);
    room -= steps.reduce((rows, { details }) => rows + Math.max(1, Math.min(details.length, MOST_DETAILS)), 1);
  }
  return chosen;
}

const HEAD = markup`<colgroup><col style="width:28%"><col style="width:18%"><col style="width:17%"><col style="width:13%"><col style="width:14%"><col style="width:10%"></colgroup>
<thead><tr><th>Step</th><th>Value</th><th>Limits</th><th></th><th>Origin</th><th>Result</th></tr></thead>`;

/** Sections whose steps found no room are named, by outcome. */
function briefly(sections: readonly Section[]): Content {
  return [...new Set(sections.map(({ outcome }) => outcome))].map((outcome) => {
    const labels = sections.filter((section) => section.outcome === outcome).map(({ label }) => label);
    return markup`<details><summary>${badge(outcome)} ${labels.length}, without their steps</summary><p>${labels.join('; ')}</p></details>`;
  });
}

export function procedures(
  sections: readonly Section[],
  describe: Describer,
  runId: string,
  complete: boolean,
): Markup {
  const chosen = chooseSteps(sections, complete);
  const byProcedure = new Map(sections.map(({ procedure }): [string, Section[]] => [procedure, []]));
  for (const section of sections) byProcedure.get(section.procedure)?.push(section);
  const tables = [...byProcedure].map(([name, all]) => {
    const rows = all.flatMap((section) => {
      const steps = chosen.get(section);
      return steps ? sectionRows(section, steps, describe, complete) : [];
    });
    return markup`<h2>${name}</h2>${rows.length > 0 && markup`<table class="steps">${HEAD}${rows}</table>`}${briefly(all.filter((section) => !chosen.has(section)))}`;
  });
  const cut = sections.some((section) => chosen.get(section)?.length !== section.steps.length);
  return markup`${cut && markup`<p class="note">This run is long, so steps are shown for ${chosen.size} of its ${sections.length} parts, failures first. For every step: <code>benchchain export ${runId} --format html</code></p>`}${tables}`;
}
