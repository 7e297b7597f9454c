import { quote, refuse } from '@benchchain/schema';
import type { WiredDevice } from '../wiring/wiring.js';
import type { Claim, Machine } from './machine.js';

/** Takes all of these devices or none. Simulated ones need no claim. */
export function claimAll(devices: readonly WiredDevice[], machine: Machine | undefined): Map<WiredDevice, Claim> {
  const byAddress = new Map<string, Claim>();
  const claims = new Map<WiredDevice, Claim>();
  try {
    for (const device of devices.filter(({ driver }) => !driver.simulated)) {
      const claim =
        byAddress.get(device.address) ??
        requireMachine(machine).claim(device.address) ??
        refuse('busy', `The device ${quote(device.name)} is in use on this computer.`, 'Wait for that run to end.');
      byAddress.set(device.address, claim);
      claims.set(device, claim);
    }
    return claims;
  } catch (error) {
    releaseAll(claims);
    throw error;
  }
}

export function releaseAll(claims: ReadonlyMap<WiredDevice, Claim>): void {
  for (const claim of new Set(claims.values())) claim.release();
}

export function requireMachine(machine: Machine | undefined): Machine {
  return machine ?? refuse('unavailable', 'This workbench runs simulated benches only.', 'Give it a localMachine.');
}
