import * as z from 'zod';
import { describable, Identifier, Literal, listOf, mapOf, Scalar, Title } from './scalars.js';

/** A device's other keys belong to its driver, which checks them. */
export const Device = z.object({ driver: Title }).catchall(Literal);
export type Device = z.infer<typeof Device>;

/** How one point is served. The other keys belong to the device's driver. */
export const BindingRow = z.object({ device: Title }).catchall(Literal);
export type BindingRow = z.infer<typeof BindingRow>;

export const Bench = z.strictObject({
  name: Title,
  ...describable,
  devices: mapOf(Device).optional(),
  bindings: mapOf(BindingRow).optional(),
  ceilings: mapOf(z.strictObject({ min: Scalar.optional(), max: Scalar.optional() })).optional(),
  safe_state: listOf(z.strictObject({ point: Identifier, target: Literal })).optional(),
});
export type Bench = z.infer<typeof Bench>;

export function isSimulated(bench: Bench): boolean {
  const devices = Object.values(bench.devices ?? {});
  return devices.length > 0 && devices.every((device) => device.driver === 'sim');
}
