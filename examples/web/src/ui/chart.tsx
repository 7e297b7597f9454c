import type { ScaleLinear } from 'd3-scale';
import { type ReactNode, useLayoutEffect, useRef, useState } from 'react';

export type Scale = ScaleLinear<number, number>;

/** Where a chart's marks may go, in pixels. */
export interface Plot {
  left: number;
  right: number;
  top: number;
  bottom: number;
}

const HEIGHT = 220;

/** Drawn at the width that it has, so that its text keeps its size. */
export function Chart({
  label,
  margin = 12,
  children,
}: {
  label: string;
  margin?: number;
  children(plot: Plot): ReactNode;
}): ReactNode {
  const svg = useRef<SVGSVGElement>(null);
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => setWidth(entry?.contentRect.width ?? 0));
    observer.observe(svg.current?.parentElement as Element);
    return () => observer.disconnect();
  }, []);
  return (
    <div>
      <svg ref={svg} className="chart" height={HEIGHT} role="img" aria-label={label}>
        {width > 0 && children({ left: 48, right: width - margin, top: 16, bottom: HEIGHT - 22 })}
      </svg>
    </div>
  );
}

export function GridLines({ y, plot, whole }: { y: Scale; plot: Plot; whole?: boolean }): ReactNode {
  return y
    .ticks(5)
    .filter((tick) => !whole || Number.isInteger(tick))
    .map((tick) => (
      <g key={tick} transform={`translate(0 ${y(tick)})`}>
        <line className="grid" x1={plot.left} x2={plot.right} />
        <text x={plot.left - 8} dy="0.32em" textAnchor="end">
          {y.tickFormat(5, '~g')(tick)}
        </text>
      </g>
    ));
}

/** From the least to the greatest of the values, with some room on both sides. */
export function paddedExtent(values: readonly number[]): [number, number] {
  const low = values.reduce((a, b) => Math.min(a, b), Infinity);
  const high = values.reduce((a, b) => Math.max(a, b), -Infinity);
  const room = (high - low || Math.abs(low) || 1) * 0.08;
  return [low - room, high + room];
}
