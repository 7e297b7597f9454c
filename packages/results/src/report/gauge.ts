import type { Measured } from '../run/numbers.js';
import { type Markup, markup } from './markup.js';

const WIDTH = 150;
const EDGE = 6;
/** Where the limits stand. They stand there in every gauge, so that a column of them reads at a glance. */
const [LOW, HIGH] = [30, 120];

function position({ value, low, high }: Measured): number {
  if (low !== undefined && high !== undefined && high > low) return LOW + ((value - low) / (high - low)) * (HIGH - LOW);
  const limit = (low ?? high) as number;
  const origin = high === undefined ? LOW : low === undefined ? HIGH : WIDTH / 2;
  return origin + ((value - limit) / (Math.max(Math.abs(limit), Math.abs(value)) || 1)) * (HIGH - LOW);
}

/** Values drawn against the limits that they share. One that is off the scale becomes an arrow at its edge. */
export function gauge(numbers: readonly Measured[], failed: boolean): Markup | undefined {
  const { low, high } = numbers[0] ?? {};
  if (low === undefined && high === undefined) return undefined;
  const [from, to] = low === high ? [74, 76] : [low === undefined ? 0 : LOW, high === undefined ? WIDTH : HIGH];
  const ticks = `${low === undefined ? '' : `M${from} 1v14`}${high === undefined ? '' : `M${to} 1v14`}`;
  const places = new Map<number, boolean>();
  for (const number of numbers) {
    const inside = number.value > (low ?? -Infinity) && number.value < (high ?? Infinity);
    places.set(Math.min(WIDTH, Math.max(0, Math.round(position(number)))), failed && !inside);
  }
  const marks = [...places].map(([x, bad]) => {
    const kind = bad ? 'bad' : 'good';
    if (x < EDGE) return markup`<path class="${kind}" d="M1 8l9-5v10z"/>`;
    if (x > WIDTH - EDGE) return markup`<path class="${kind}" d="M${WIDTH - 1} 8l-9-5v10z"/>`;
    return markup`<circle class="${kind}" cx="${x}" cy="8" r="4"/>`;
  });
  return markup`<svg class="gauge" viewBox="0 0 ${WIDTH} 16" aria-hidden="true"><path class="axis" d="M0 8h${WIDTH}"/><path class="band" d="M${from} 4H${to}v8H${from}z"/><path class="limit" d="${ticks}"/>${marks}</svg>`;
}
