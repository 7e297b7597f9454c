import type { ReactNode } from 'react';
import type { Tone } from './badge.js';

type Labelled = Readonly<Record<string, ReactNode>>;

function pairs(values: Labelled, className?: string): ReactNode {
  return Object.entries(values)
    .filter(([, value]) => value !== undefined && value !== '')
    .map(([label, value]) => (
      <div key={label} className={className}>
        <dt>{label}</dt>
        <dd>{value}</dd>
      </div>
    ));
}

/** Labelled values in a row. Those that are not known are left out. */
export function Facts({ of }: { of: Labelled }): ReactNode {
  return <dl className="facts">{pairs(of)}</dl>;
}

export function Stats({ of }: { of: Labelled }): ReactNode {
  return <dl className="stats">{pairs(of, 'stat')}</dl>;
}

/** Shares of a whole, side by side. */
export function Meter({
  label,
  total,
  parts,
}: {
  label: string;
  total: number;
  parts: readonly [Tone, number][];
}): ReactNode {
  return (
    <div className="meter" role="img" aria-label={label} title={label}>
      {parts.map(
        ([tone, size], index) =>
          size > 0 && <span key={index} data-tone={tone} style={{ width: `${(100 * size) / total}%` }} />,
      )}
    </div>
  );
}
