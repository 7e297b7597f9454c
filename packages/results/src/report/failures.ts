import { plural } from '@benchchain/schema';
import type { Describer } from '../run/details.js';
import { isFailure, type Section, wentWrong } from '../run/sections.js';
import { clip } from '../run/wording.js';
import { badge, gaugesOf } from './cases.js';
import { type Markup, markup } from './markup.js';

const MOST_LISTED = 30;

/** What went wrong, for the first page. */
export function failures(sections: readonly Section[], describe: Describer): Markup | undefined {
  const all = sections.filter(isFailure).flatMap((section) => {
    const steps = section.steps.filter(wentWrong);
    return (steps.length ? steps : [undefined]).map((step) => ({ section, step }));
  });
  if (all.length === 0) return undefined;
  const rows = all.slice(0, MOST_LISTED).map(({ section, step }) => {
    const reading = step?.details.find((detail) => detail.type === 'reading' && detail.passed === false);
    const view = reading && step?.outcome === 'failed' ? describe(reading) : undefined;
    const what = view?.expected
      ? markup`<span class="value wrong">${clip(view.actual)}</span>, expected ${clip(view.expected)}<small>${view.subject}</small>`
      : clip(step?.message ?? 'The run ended during this test case.');
    return markup`<tr class="step"><td><a href="#case-${section.number}">${section.label}</a><small>${step?.text}</small></td><td>${what}</td><td>${gaugesOf(reading)}</td><td>${badge(step?.outcome ?? section.outcome)}</td></tr>`;
  });
  return markup`<h2>What went wrong</h2><table><colgroup><col style="width:38%"><col style="width:39%"><col style="width:13%"><col style="width:10%"></colgroup>${rows}</table>
${all.length > MOST_LISTED && markup`<p class="soft">And ${plural(all.length - MOST_LISTED, 'more step')}.</p>`}`;
}
