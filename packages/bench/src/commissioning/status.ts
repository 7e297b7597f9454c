import type { Model } from '@benchchain/chain';
import type { Collection, Context } from '@benchchain/operations';
import { type Clock, type DeviceIdentity, isSimulated, listed, quote, type Reason } from '@benchchain/schema';
import type { Machine } from '../session/machine.js';
import { faultsOf } from '../wiring/findings.js';
import type { Wiring } from '../wiring/wiring.js';
import { changesBetween, type Facts, factsOf } from './facts.js';

/** A person's word that a bench is as its file says. */
export interface Signature {
  by: string;
  at: string;
  workspace: string;
  facts: Facts;
  devices: DeviceIdentity[];
}

export interface Commissioning {
  state: 'not_needed' | 'never' | 'void' | 'commissioned';
  signed?: Signature;
  facts: Facts;
  /** What differs from what was signed. */
  changes: string[];
}

export function signatures({ store }: Pick<Context, 'store'>): Collection<Signature> {
  return store.state.collection<Signature>('commissioning');
}

export function commissioningOf(
  wiring: Wiring,
  model: Model,
  context: Pick<Context, 'store'>,
  machine: Machine | undefined,
): Commissioning {
  if (isSimulated(wiring.bench)) return { state: 'not_needed', facts: {}, changes: [] };
  const facts = factsOf(wiring, model, context.store.files);
  const stored = signatures(context).get(wiring.bench.name);
  const signed = stored?.workspace === machine?.workspace ? stored : undefined;
  const changes = changesBetween(signed?.facts ?? {}, facts);
  return { state: !signed ? 'never' : changes.length > 0 ? 'void' : 'commissioned', signed, facts, changes };
}

/** Every reason why a run on the bench would be refused now. */
export function obstaclesOf(wiring: Wiring, model: Model, { state, changes }: Commissioning, clock: Clock): Reason[] {
  const reasons = faultsOf(wiring, model);
  if (state === 'not_needed') return reasons;
  const { name } = wiring.bench;
  if (state !== 'commissioned') {
    const cause =
      state === 'never' ? 'is not commissioned here' : `has changed since it was commissioned: ${listed(changes, 3)}`;
    const fix = `A person runs \`benchchain commission ${/^[\w.-]+$/.test(name) ? name : quote(name)}\`.`;
    reasons.push({ code: 'forbidden', message: `The bench ${quote(name)} ${cause}.`, fix });
  }
  return [...reasons, ...overdueCalibrations(wiring, clock)];
}

/** A calibration holds through its last day, by the station's own calendar. */
export function overdueCalibrations({ devices }: Wiring, clock: Clock): Reason[] {
  return [...devices.values()]
    .filter(({ calibration_due }) => calibration_due && clock.now() > Date.parse(`${calibration_due}T23:59:59.999`))
    .map(({ name, calibration_due }) => ({
      code: 'forbidden',
      message: `The calibration of ${quote(name)} was due on ${calibration_due}.`,
      fix: 'Have it calibrated, write the new calibration_due, and commission the bench.',
    }));
}
