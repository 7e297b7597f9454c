import { allows, type ResolvedPoint } from '@benchchain/chain';
import { unitOf } from '@benchchain/schema';
import type { Proposal } from '../../driver.js';

/** The standard's commands by what they set or measure, which is also their unit. */
const CATALOGUE: Record<string, { source?: string; measure: string[] }> = {
  V: { source: 'VOLT', measure: ['MEAS:VOLT:DC?', 'MEAS:VOLT:AC?'] },
  A: { source: 'CURR', measure: ['MEAS:CURR:DC?', 'MEAS:CURR:AC?'] },
  Ω: { source: 'RES', measure: ['MEAS:RES?', 'MEAS:FRES?'] },
  W: { source: 'POW', measure: ['MEAS:POW?'] },
  Hz: { source: 'FREQ', measure: ['MEAS:FREQ?'] },
  s: { measure: ['MEAS:PER?'] },
  F: { measure: ['MEAS:CAP?'] },
  '°C': { measure: ['MEAS:TEMP?'] },
};

export function proposeScpi({ access, type, unit }: ResolvedPoint): Proposal[] {
  const note = "A standard command: check it against the instrument's manual.";
  const base = unitOf(unit ?? '').dimension;
  const known =
    type.type === 'boolean' ? { source: 'OUTP', measure: [] } : type.type === 'list' ? undefined : CATALOGUE[base];
  const conversion: Proposal['row'] = unit && unit !== base ? { unit: base } : {};
  if (access === 'read') return (known?.measure ?? []).map((query) => ({ row: { query, ...conversion }, note }));
  if (!known?.source || !allows(access, 'set')) return [];
  const readBack: Proposal['row'] = access === 'set_and_read' ? { query: `${known.source}?` } : {};
  return [{ row: { write: `${known.source} {value}`, ...readBack, ...conversion }, note }];
}
