export const NUMBER_FORMATS = [
  'uint8',
  'int8',
  'uint16',
  'int16',
  'uint32',
  'int32',
  'uint64',
  'int64',
  'float32',
  'float64',
] as const;
export type NumberFormat = (typeof NUMBER_FORMATS)[number];

export function sizeOf(format: NumberFormat): number {
  return format.endsWith('8') ? 1 : Number(format.slice(-2)) / 8;
}

type Reader = (view: DataView, at: number, little: boolean) => number;

const READERS: Record<NumberFormat, Reader> = {
  uint8: (view, at) => view.getUint8(at),
  int8: (view, at) => view.getInt8(at),
  uint16: (view, at, little) => view.getUint16(at, little),
  int16: (view, at, little) => view.getInt16(at, little),
  uint32: (view, at, little) => view.getUint32(at, little),
  int32: (view, at, little) => view.getInt32(at, little),
  uint64: (view, at, little) => Number(view.getBigUint64(at, little)),
  int64: (view, at, little) => Number(view.getBigInt64(at, little)),
  float32: (view, at, little) => shortest(view.getFloat32(at, little)),
  float64: (view, at, little) => view.getFloat64(at, little),
};

export function readNumbers(bytes: Uint8Array, format: NumberFormat, little = false): number[] {
  const size = sizeOf(format);
  if (bytes.length % size !== 0) throw new Error(`${bytes.length} bytes are no whole number of ${format} values.`);
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const numbers: number[] = [];
  for (let at = 0; at < bytes.length; at += size) numbers.push(READERS[format](view, at, little));
  return numbers;
}

/** The decimal that a float32 stands for, so that a device's 3.3 is not judged as 3.2999999523. */
function shortest(float: number): number {
  for (let digits = 6; digits < 9; digits++) {
    const decimal = Number(float.toPrecision(digits));
    if (Math.fround(decimal) === float) return decimal;
  }
  return Number(float.toPrecision(9));
}

/** High byte first. A number that the format cannot hold is refused, never wrapped or clamped. */
export function writeNumber(number: number, format: NumberFormat): Buffer {
  const bytes = Buffer.alloc(8);
  const size = sizeOf(format);
  if (format === 'float64') bytes.writeDoubleBE(number);
  else if (format === 'float32') bytes.writeFloatBE(number, 4);
  else if (Number.isInteger(number)) bytes.writeBigUInt64BE(BigInt.asUintN(64, BigInt(number)));
  else throw new Error(`${number} is no whole number of counts. Set a multiple of the scale, or write round: true.`);
  const written = bytes.subarray(8 - size);
  const [held] = readNumbers(written, format);
  if (format === 'float32' ? Number.isFinite(held) : held === number) return written;
  throw new Error(`${number} does not fit into ${format}, so nothing was sent.`);
}
