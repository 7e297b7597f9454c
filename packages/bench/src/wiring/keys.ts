import { patternFault } from '@benchchain/chain';
import { Literal, listOf, Milliseconds, mapOf, Numeric, Scalar, Title } from '@benchchain/schema';
import * as z from 'zod';

const LONGEST_TIMEOUT_MS = 3_600_000;

/** One line for a device. */
export const Command = z
  .string()
  .min(1)
  .refine((text) => !/[\r\n]/.test(text), 'must be one line');

function oneOrMore<T extends z.ZodType>(item: T) {
  return z.preprocess((value) => (value === '' || Array.isArray(value) ? value : [value]), listOf(item));
}

const Commands = oneOrMore(Command);

/** A command for the row's own device, or for another, such as a switch matrix. */
const Routing = z.preprocess(
  (value) => (typeof value === 'string' ? { send: value } : value),
  z.strictObject({ device: Title.optional(), send: Command }),
);

export const TimeLimit = Milliseconds.refine((ms) => ms >= 1 && ms <= LONGEST_TIMEOUT_MS, 'must be 1 ms to 1 h');

export const Pattern = z.string().superRefine((pattern, context) => {
  const fault = patternFault(pattern);
  if (fault) context.addIssue({ code: 'custom', message: `must be a regular expression (${fault})` });
});

/** The name of an environment variable. A bench file goes into every record, so it never holds the secret itself. */
export const Secret = z.strictObject(
  { env: z.string().min(1) },
  { error: ({ code }) => (code === 'invalid_type' ? 'must be { env: VARIABLE_NAME }' : undefined) },
);
export type Secret = z.infer<typeof Secret>;

/** The keys of any device, whatever its driver. */
export const DeviceKeys = z.strictObject({
  description: z.string().optional(),
  timeout: TimeLimit.default(2000),
  calibration_due: z.iso.date({ error: 'must be a date such as 2027-06-30' }).optional(),
  /** A row whose answer identifies the device. */
  identity: mapOf(Literal).optional(),
  on_open: Commands.default([]),
  on_close: Commands.default([]),
});
export type DeviceKeys = z.infer<typeof DeviceKeys>;

/** The keys of any binding row. A point's value is the device's × `scale` + `offset`, in `unit`. */
export const RowKeys = z.strictObject({
  description: z.string().optional(),
  before: oneOrMore(Routing).optional(),
  unit: Title.optional(),
  scale: Numeric.refine((scale) => scale !== 0, 'cannot be 0').optional(),
  offset: Numeric.optional(),
  /** The device's words, and the value that each stands for. */
  map: mapOf(Scalar).optional(),
  /** What this device sends when it is out of range, besides the usual. */
  overload: listOf(Scalar).optional(),
});
export type RowKeys = z.infer<typeof RowKeys>;

/** Keys and headers whose values are secrets. */
export const SECRET_NAME = /password|token|secret|authorization|cookie|api[-_]?key/i;

export function serverUrl(...protocols: string[]) {
  const parse = (text: string): URL | undefined => (URL.canParse(text) ? new URL(text) : undefined);
  return z
    .string()
    .refine((text) => !text.includes('@'), {
      error: 'cannot hold a password: give it as { env: VARIABLE_NAME }',
      abort: true,
    })
    .refine(
      (text) => protocols.includes(parse(text)?.protocol.slice(0, -1) ?? '') && parse(text)?.host && !/[?#]/.test(text),
      `must be a URL that starts with ${protocols.map((protocol) => `${protocol}://`).join(' or ')}, without a query`,
    );
}
