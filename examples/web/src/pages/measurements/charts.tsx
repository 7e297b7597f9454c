import { formatQuantity } from '@benchchain/schema';
import { scaleLinear } from 'd3-scale';
import type { MouseEvent, ReactNode } from 'react';
import type { Fields } from '../../api/operations.js';
import { Chart, GridLines, paddedExtent } from '../../ui/chart.js';
import { runLink } from '../../ui/links.js';
import { navigate } from '../../ui/location.js';

type Series = Fields<'measurement_values'>;

const SIDES = ['low', 'high'] as const;

/** One mark for each reading, oldest first, with the limits that held at the time. A mark opens its run. */
export function Trend({ values, measurement: { point, unit, failed } }: Series): ReactNode {
  const extent = paddedExtent(values.flatMap(({ value, low, high }) => [value, low ?? value, high ?? value]));
  const open = ({ target }: MouseEvent): void => {
    const id = target instanceof SVGElement && target.dataset.run;
    if (id) navigate(runLink(id));
  };
  return (
    <Chart label={`Trend of ${point}: ${values.length} readings, ${failed} outside their limits`} margin={64}>
      {(plot) => {
        const x = scaleLinear([-0.5, values.length - 0.5], [plot.left, plot.right]);
        const y = scaleLinear(extent, [plot.bottom, plot.top]);
        const day = (index: number): string =>
          new Date(values.at(index)?.at ?? 0).toLocaleDateString(undefined, { dateStyle: 'medium' });
        return (
          <>
            <GridLines y={y} plot={plot} />
            {SIDES.map((side) => {
              const last = values.at(-1)?.[side] ?? null;
              const steps = values.map(({ [side]: limit }, index) =>
                limit === null
                  ? ''
                  : `${(values[index - 1]?.[side] ?? null) === null ? 'M' : 'L'}${x(index - 0.5)} ${y(limit)}H${x(index + 0.5)}`,
              );
              return (
                <g key={side}>
                  <path className="limit" fill="none" d={steps.join('')} />
                  {last !== null && (
                    <text x={plot.right + 4} y={y(last)} dy="0.32em">
                      {formatQuantity(last, unit)}
                    </text>
                  )}
                </g>
              );
            })}
            <polyline
              className="trace"
              points={values.map(({ value }, index) => `${x(index)},${y(value)}`).join(' ')}
            />
            {/* biome-ignore lint/a11y/noStaticElementInteractions: the table of readings has the same links */}
            <g onClick={open} cursor="pointer">
              {values.map(({ value, passed, run_id, serial, at }, index) => (
                <circle
                  key={index}
                  className="mark"
                  data-tone={passed === false ? 'bad' : 'info'}
                  data-run={run_id}
                  cx={x(index)}
                  cy={y(value)}
                  r={passed === false ? 4.5 : values.length > 300 ? 1.5 : 2.5}
                >
                  <title>{[formatQuantity(value, unit), serial, at].filter(Boolean).join(' · ')}</title>
                </circle>
              ))}
            </g>
            <text x={plot.left} y={plot.bottom + 18}>
              {day(0)}
            </text>
            <text x={plot.right} y={plot.bottom + 18} textAnchor="end">
              {day(-1)}
            </text>
          </>
        );
      }}
    </Chart>
  );
}

export function Histogram({ histogram: bins, measurement }: Series): ReactNode {
  const limits = SIDES.flatMap((side) => measurement[side] ?? []);
  const extent = paddedExtent([...bins.flatMap(({ from, to }) => [from, to]), ...limits]);
  const outside = (from: number, to: number): boolean =>
    to < (measurement.low ?? -Infinity) || from > (measurement.high ?? Infinity);
  return (
    <Chart label={`Histogram of ${measurement.point}, from ${measurement.min} to ${measurement.max}`}>
      {(plot) => {
        const x = scaleLinear(extent, [plot.left, plot.right]);
        const y = scaleLinear([0, Math.max(1, ...bins.map(({ count }) => count))], [plot.bottom, plot.top]).nice(5);
        return (
          <>
            <GridLines y={y} plot={plot} whole />
            {bins.map(({ from, to, count }, index) => (
              <rect
                key={index}
                className="mark"
                data-tone={outside(from, to) ? 'bad' : 'info'}
                opacity={0.8}
                x={x(from)}
                width={Math.max(3, x(to) - x(from) - 1)}
                y={y(count)}
                height={plot.bottom - y(count)}
              >
                <title>{count}</title>
              </rect>
            ))}
            {limits.map((limit, index) => (
              <g key={index} transform={`translate(${x(limit)} 0)`}>
                <line className="limit" y1={plot.top} y2={plot.bottom} />
                <text y={plot.top - 5} textAnchor="middle">
                  {formatQuantity(limit, measurement.unit)}
                </text>
              </g>
            ))}
            {x.ticks(5).map((tick) => (
              <text key={tick} x={x(tick)} y={plot.bottom + 18} textAnchor="middle">
                {x.tickFormat(5, '~g')(tick)}
              </text>
            ))}
          </>
        );
      }}
    </Chart>
  );
}
