import { type Clock, listed, own, quote } from '@benchchain/schema';
import { type WiredDevice, type Wiring, wire } from '../wiring/wiring.js';
import type { Devices } from './devices.js';
import type { Claim, UnsafeFlag } from './machine.js';
import { applySafeState } from './safe-state.js';

interface Recovery {
  wiring: Wiring;
  workspace: string | undefined;
  devices: Devices;
  claims: ReadonlyMap<WiredDevice, Claim>;
  clock: Clock;
}

/** Applies the safe state that earlier runs left owing on these open devices, and says so. Throws where it cannot. */
export async function recover(recovery: Recovery): Promise<string[]> {
  const owing = new Map<string, { flag: UnsafeFlag; flagged: WiredDevice[] }>();
  for (const [device, claim] of recovery.claims) {
    const flag = claim.flag();
    if (flag) owing.set(flag.user, { flag, flagged: [...(owing.get(flag.user)?.flagged ?? []), device] });
  }
  const notes: string[] = [];
  for (const { flag, flagged } of owing.values()) {
    const claims = flagged.map((device) => recovery.claims.get(device) as Claim);
    const faults = await settle(flag, flagged, recovery);
    const story = `${flag.user} left ${listed(flagged.map(({ name }) => name))} with the safe state not confirmed`;
    if (faults.length > 0) {
      const files = listed(new Set(claims.map(({ flagFile }) => flagFile)));
      throw new Error(
        `${story}, and it failed again. ${faults.join(' ')} Mend that, or make it safe by hand and delete ${files}.`,
      );
    }
    for (const claim of claims) claim.setFlag(undefined);
    notes.push(`${story}; it was applied first.${leftToHand(flag)}`);
  }
  return notes;
}

function leftToHand({ bench: { safe_state = [], bindings = {} } }: UnsafeFlag): string {
  const unbound = safe_state.map(({ point }) => point).filter((point) => !own(bindings, point));
  return unbound.length > 0 ? ` No device serves ${listed(unbound)}, so make that safe by hand.` : '';
}

async function settle(
  flag: UnsafeFlag,
  flagged: WiredDevice[],
  { wiring, workspace, devices, claims, clock }: Recovery,
): Promise<string[]> {
  const left = wire(flag.bench, wiring.drivers, (name) => flag.points.find((point) => point.name === name));
  const formerly = (device: WiredDevice): WiredDevice | undefined =>
    left.devices.get(claims.get(device)?.flag()?.device ?? '');
  const stranger = flagged.find((device) => formerly(device)?.driver !== device.driver);
  const reach = (old: WiredDevice): WiredDevice | undefined =>
    flagged.find((device) => formerly(device)?.address === old.address);
  const through = (old: WiredDevice): WiredDevice | undefined =>
    [...claims.keys()].find(({ address, driver }) => address === old.address && driver === old.driver);
  const faults = stranger
    ? [`The bench ${quote(flag.bench.name)} used another driver for ${stranger.name}.`]
    : await applySafeState(left, { devices, clock, reach, through });
  if (faults.length === 0 || flag.workspace !== workspace || flag.bench.name !== wiring.bench.name) return faults;
  // The safe state itself may have been at fault, and been mended since.
  return applySafeState(wiring, {
    devices,
    clock,
    through,
    reach: (device) => flagged.find((other) => other === device),
  });
}
