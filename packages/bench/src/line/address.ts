import { Flag, Scalar, wholeNumber } from '@benchchain/schema';
import * as z from 'zod';

export interface TcpAddress {
  host: string;
  port: number;
}

const TcpAddress = z.string().transform((text, context): TcpAddress => {
  const [, bracketed, plain, digits] = /^(?:\[([\da-f:.]+)\]|([\w.-]+)):(\d{1,5})$/i.exec(text.trim()) ?? [];
  const port = Number(digits);
  if (port >= 1 && port <= 65_535) return { host: String(bracketed ?? plain).toLowerCase(), port };
  context.addIssue({ code: 'custom', message: 'must be HOST:PORT, such as 192.168.1.20:5025' });
  return z.NEVER;
});

const SerialSettings = z.strictObject({
  path: z.string().min(1),
  baud: wholeNumber(50, 12_000_000).default(9600),
  data_bits: Scalar.pipe(z.enum(['5', '6', '7', '8'])).default('8'),
  parity: z.enum(['none', 'even', 'odd']).default('none'),
  stop_bits: Scalar.pipe(z.enum(['1', '2'])).default('1'),
  rtscts: Flag.default(false),
});
export type SerialSettings = z.infer<typeof SerialSettings>;

export interface LineAddress {
  tcp?: TcpAddress;
  serial?: SerialSettings;
}

/** The schema of a device that is on a socket or on a serial port. */
export function lineDevice<Shape extends z.ZodRawShape>(shape: Shape) {
  return z
    .strictObject({ tcp: TcpAddress.optional(), serial: SerialSettings.optional(), ...shape })
    .refine((device) => {
      const { tcp, serial } = device as LineAddress;
      return Boolean(tcp) !== Boolean(serial);
    }, 'must have either tcp or serial');
}

export function addressOf({ tcp, serial }: LineAddress): string {
  if (!tcp) return String(serial?.path);
  return `${tcp.host.includes(':') ? `[${tcp.host}]` : tcp.host}:${tcp.port}`;
}

const LINE_ENDS = { lf: '\n', cr: '\r', crlf: '\r\n' };

export const LineEnd = z.enum(['lf', 'cr', 'crlf']).transform((name) => LINE_ENDS[name]);
