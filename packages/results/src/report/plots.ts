import { forEachStep, type RunRecord } from '@benchchain/runner';
import { plural } from '@benchchain/schema';
import { limitsOf, type Measured, rounded } from '../run/numbers.js';
import { type Markup, markup } from './markup.js';

interface Sample extends Measured {
  t: number;
  failed: boolean;
}

interface Series {
  point: string;
  unit: string | undefined;
  type: 'reading' | 'set';
  samples: Sample[];
}

const MOST_PLOTS = 24;
const MOST_DRAWN = 300;
const [LEFT, RIGHT, TOP, BOTTOM] = [58, 452, 8, 128];

function seriesOf(record: RunRecord): Series[] {
  const byType = { reading: new Map<string, Series>(), set: new Map<string, Series>() };
  forEachStep(record, ({ details }) => {
    for (const detail of details) {
      if (detail.type !== 'reading' && detail.type !== 'set') continue;
      const { point, unit, type, t } = detail;
      const { low, high } = limitsOf(detail.type === 'reading' ? detail.bounds : undefined);
      const failed = detail.type === 'reading' && detail.passed === false;
      for (const value of Array.isArray(detail.value) ? detail.value : [detail.value]) {
        if (typeof value !== 'number') continue;
        const series = byType[type].get(point) ?? { point, unit, type, samples: [] };
        if (series.samples.length === 0) byType[type].set(point, series);
        const inside = value > (low ?? -Infinity) && value < (high ?? Infinity);
        series.samples.push({ t, value, low, high, failed: failed && !inside });
      }
    }
  });
  return [...byType.reading.values(), ...byType.set.values()].filter(({ samples }) => samples.length > 1);
}

/** The positions to draw: of each stretch its lowest, its highest and a failure, so that no spike is lost. */
function thinned(samples: readonly Sample[]): number[] {
  if (samples.length <= MOST_DRAWN) return [...samples.keys()];
  const size = Math.ceil(samples.length / (MOST_DRAWN / 2));
  const kept: number[] = [];
  for (let start = 0; start < samples.length; start += size) {
    const stretch = samples.slice(start, start + size);
    const values = stretch.map(({ value }) => value);
    const extremes = [values.indexOf(Math.min(...values)), values.indexOf(Math.max(...values))];
    const chosen = new Set([...extremes, stretch.findIndex(({ failed }) => failed)].filter((index) => index >= 0));
    kept.push(...[...chosen].sort((a, b) => a - b).map((index) => start + index));
  }
  return kept;
}

function plot({ point, unit, type, samples }: Series, real: boolean): Markup {
  // Only a real run has real times, and the entries of a list share one.
  const timed = real && samples.every(({ t }, index) => t > (samples[index - 1]?.t ?? -1));
  const drawn = thinned(samples).map((index) => {
    const sample = samples[index] as Sample;
    return { ...sample, at: timed ? sample.t / 1000 : index + 1 };
  });
  const levels = drawn.flatMap(({ value, low, high }) => [value, low ?? value, high ?? value]);
  const [least, most] = [Math.min(...levels), Math.max(...levels)];
  const [first, last] = [drawn[0]?.at ?? 0, drawn.at(-1)?.at ?? 0];
  const x = (at: number): number => Math.round(LEFT + 12 + ((at - first) / (last - first || 1)) * (RIGHT - LEFT - 24));
  const y = (value: number): number =>
    Math.round(BOTTOM - 8 - (most > least ? (value - least) / (most - least) : 0.5) * (BOTTOM - TOP - 16));
  const line = drawn.map(({ at, value }, index) =>
    index > 0 && type === 'set' ? `H${x(at)}V${y(value)}` : `${index ? 'L' : 'M'}${x(at)} ${y(value)}`,
  );
  const half = Math.max(2, Math.min(9, Math.round(150 / drawn.length)));
  const limits = drawn.flatMap(({ at, low, high }) =>
    [low, high].map((limit) => (limit === undefined ? '' : `M${x(at) - half} ${y(limit)}h${2 * half}`)),
  );
  const dots = drawn
    .filter(({ failed }) => failed || drawn.length <= 60)
    .map(
      ({ at, value, failed }) =>
        markup`<circle class="${failed ? 'bad' : type}" cx="${x(at)}" cy="${y(value)}" r="3"/>`,
    );
  const scale = [...new Set([least, most])].map(
    (level) =>
      markup`<path class="axis" d="M${LEFT} ${y(level)}H${RIGHT}"/><text x="${LEFT - 6}" y="${y(level) + 4}" text-anchor="end">${rounded(level)}</text>`,
  );
  const end = (at: number): string => (timed ? `${rounded(at, 4)} s` : String(at));
  const count = plural(samples.length, type === 'set' ? 'setting' : 'reading');
  return markup`<figure><figcaption><b>${point}</b>${unit && ` in ${unit}`} <span class="soft">${count}</span></figcaption>
<svg viewBox="0 0 460 146" role="img" aria-label="${point}: ${count}">${scale}<path class="limit" d="${limits}"/><path class="line ${type}" d="${line}"/>${dots}
<text x="${x(first)}" y="142" text-anchor="middle">${end(first)}</text><text x="255" y="142" text-anchor="middle">${timed ? 'time since the start' : 'in order'}</text><text x="${RIGHT - 8}" y="142" text-anchor="end">${end(last)}</text></svg></figure>`;
}

/** A plot of each point that has several numeric values, those with a failure first. */
export function plots(record: RunRecord, complete: boolean): Markup | undefined {
  const all = seriesOf(record);
  if (all.length === 0) return undefined;
  const failing = new Set(all.filter(({ samples }) => samples.some(({ failed }) => failed)));
  const shown = [...failing, ...all.filter((series) => !failing.has(series))].slice(
    0,
    complete ? undefined : MOST_PLOTS,
  );
  const rest = all.length - shown.length;
  return markup`<h2>Series</h2><div class="plots">${shown.map((series) => plot(series, record.header.mode === 'real'))}</div>
${rest > 0 && markup`<p class="soft">${plural(rest, 'more point')} in series.json.</p>`}`;
}
