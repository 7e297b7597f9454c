import * as z from 'zod';
import { type Bounds, describeBounds } from './bounds.js';
import { parseNumberIn } from './quantity.js';
import { describable, Identifier, Literal, listOf, mapOf, Scalar, Title } from './scalars.js';
import { formatValue, type Value, type ValueType } from './value.js';

/** A device's other keys belong to its driver, which checks them. */
export const Device = z.object({ driver: Title }).catchall(Literal);
export type Device = z.infer<typeof Device>;

/** How one point is served. The other keys belong to the device's driver. */
export const BindingRow = z.object({ device: Title }).catchall(Literal);
export type BindingRow = z.infer<typeof BindingRow>;

/** What a point may be set to on one bench. */
export const Ceiling = z.strictObject({ min: Scalar.optional(), max: Scalar.optional() });
export type Ceiling = z.infer<typeof Ceiling>;

export const Bench = z.strictObject({
  name: Title,
  ...describable,
  devices: mapOf(Device).optional(),
  bindings: mapOf(BindingRow).optional(),
  ceilings: mapOf(Ceiling).optional(),
  safe_state: listOf(z.strictObject({ point: Identifier, target: Literal })).optional(),
});
export type Bench = z.infer<typeof Bench>;

export function isSimulated(bench: Bench): boolean {
  const devices = Object.values(bench.devices ?? {});
  return devices.length > 0 && devices.every((device) => device.driver === 'sim');
}

/** A ceiling in its point's unit. A limit that is no such number becomes NaN, which nothing is within. */
export function ceilingOf({ min, max }: Ceiling, unit: string | undefined): Bounds {
  const limit = (text: string | undefined): number | undefined =>
    text === undefined ? undefined : Number(parseNumberIn(text, unit));
  return { min: limit(min), max: limit(max) };
}

/** Says so where a value, or an entry of a list, is outside a ceiling. */
export function ceilingBreach(
  { name, type }: { name: string; type: ValueType },
  value: Value,
  ceiling: Bounds,
): string | undefined {
  const { min = -Infinity, max = Infinity } = ceiling;
  const within = (item: Value): boolean => typeof item === 'number' && item >= min && item <= max;
  if (Array.isArray(value) ? value.every(within) : within(value)) return undefined;
  return `${formatValue(value, type)} is outside the ceiling of ${name} (${describeBounds(ceiling, type)}).`;
}
