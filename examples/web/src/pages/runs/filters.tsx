import { type Mode, OUTCOMES, type Outcome } from '@benchchain/schema';
import type { ReactNode } from 'react';
import { useNames } from '../../editor/names.js';
import { SearchInput, Select, TextInput } from '../../forms/inputs.js';
import { LinkButton } from '../../ui/button.js';
import { capitalised } from '../../ui/format.js';
import { href, navigate, useLocation } from '../../ui/location.js';

export interface Filter {
  serial?: string;
  outcome?: Outcome;
  mode?: Mode;
  procedure?: string;
  release?: string;
  since?: string;
}

type Key = keyof Filter;

const MODES: Mode[] = ['real', 'simulated', 'dry'];

/** The filters are part of the address, so that a view can be sent to someone. */
export function useFilter<K extends Key>(keys: readonly K[]): Pick<Filter, K> {
  const { params } = useLocation();
  return Object.fromEntries(keys.map((key) => [key, params[key]?.trim() || undefined])) as Pick<Filter, K>;
}

/** For a view that found no real run. */
export function SimulatedInstead(): ReactNode {
  const { path, params } = useLocation();
  const real = (params.mode ?? 'real') === 'real';
  return real && <LinkButton to={href(path, { ...params, mode: 'simulated' })}>Look at simulated runs</LinkButton>;
}

/** With `real`, no mode means real runs, as it does in statistics. */
export function Filters({
  keys,
  real,
  children,
}: {
  keys: readonly Key[];
  real?: boolean;
  children?: ReactNode;
}): ReactNode {
  const { path, params } = useLocation();
  const procedures = useNames('procedure');
  const bind = (key: Key) => ({
    value: params[key],
    onChange: (value: string) => navigate(href(path, { ...params, [key]: value }), { replace: true }),
  });
  const modes = MODES.slice(real ? 1 : 0).map((mode) => [mode, `${capitalised(mode)} runs`] as const);
  const inputs: Record<Key, ReactNode> = {
    serial: <SearchInput key="serial" label="Serial number" {...bind('serial')} />,
    outcome: <Select key="outcome" aria-label="Outcome" none="Any outcome" options={OUTCOMES} {...bind('outcome')} />,
    mode: (
      <Select key="mode" aria-label="Mode" none={real ? 'Real runs' : 'Any mode'} options={modes} {...bind('mode')} />
    ),
    procedure: (
      <Select key="procedure" aria-label="Procedure" none="Any procedure" options={procedures} {...bind('procedure')} />
    ),
    release: (
      <TextInput key="release" aria-label="Release" placeholder="Release" style={{ width: 110 }} {...bind('release')} />
    ),
    since: (
      <label key="since" className="row muted">
        Since{' '}
        <input
          className="input"
          type="date"
          value={params.since ?? ''}
          onChange={({ target }) => bind('since').onChange(target.value)}
        />
      </label>
    ),
  };
  return (
    <div className="filters">
      {keys.map((key) => inputs[key])}
      {children}
    </div>
  );
}
