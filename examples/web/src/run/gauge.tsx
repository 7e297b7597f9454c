import { scaleLinear } from 'd3-scale';
import type { ReactNode } from 'react';

interface GaugeProps {
  value: number;
  low?: number;
  high?: number;
  passed?: boolean;
}

const WIDTH = 120;

/** Where a reading lies between its limits. The figures beside it say the same. */
export function Gauge({ value, low, high, passed }: GaugeProps): ReactNode {
  const limit = low ?? high;
  if (limit === undefined) return null;
  const reach = 2 * Math.abs(value - limit) || 1;
  const x = scaleLinear([low ?? limit - reach, high ?? limit + reach], [24, WIDTH - 24]);
  const [left, right] = [low === undefined ? 0 : 24, high === undefined ? WIDTH : WIDTH - 24];
  return (
    <svg className="gauge" viewBox={`0 0 ${WIDTH} 16`} aria-hidden="true" data-tone={passed ? 'good' : 'bad'}>
      <line x1={0} x2={WIDTH} y1={8} y2={8} />
      <rect x={left} width={right - left} y={4} height={8} rx={2} />
      <circle cx={Math.max(5, Math.min(WIDTH - 5, x(value)))} cy={8} r={5} />
    </svg>
  );
}
