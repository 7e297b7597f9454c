import { quote, type Value } from '@benchchain/schema';
import { readNumbers, writeNumber } from '../../values/binary.js';
import { type ModbusRow, wordsPerValue } from './schema.js';

/** Reverses the words within each value, and keeps the values in their order. It is its own inverse. */
function ordered(words: readonly number[], row: ModbusRow): readonly number[] {
  if (row.word_order !== 'low_first') return words;
  const size = wordsPerValue(row);
  return words.map((_, index) => words[index + size - 1 - 2 * (index % size)] as number);
}

export function fromWords(words: readonly number[], row: ModbusRow): (number | string)[] {
  const { type = 'uint16', bit, bits } = row;
  if (bit !== undefined) return words.map((word) => (word >> bit) & (2 ** bits - 1));
  if (type === 'uint16') return [...words];
  const bytes = Buffer.alloc(words.length * 2);
  for (const [index, word] of ordered(words, row).entries()) bytes.writeUInt16BE(word, index * 2);
  return type === 'text' ? [bytes.toString('latin1').replace(/\0.*/s, '').trimEnd()] : readNumbers(bytes, type);
}

/** `held` is what the register holds now, of which a bit field changes only its own part. */
export function toWords(values: readonly Value[], row: ModbusRow, held = 0): number[] {
  const { type = 'uint16', bit, bits, round, count = 1 } = row;
  const counts = (value: Value): number =>
    round && !type.startsWith('float') ? Math.round(Number(value)) : Number(value);
  const bytes =
    type === 'text'
      ? textBytes(String(values[0]), count)
      : Buffer.concat(values.map((value) => writeNumber(counts(value), type)));
  const words = [...ordered(readNumbers(bytes, 'uint16'), row)];
  if (bit === undefined) return words;
  const [field = 0] = words;
  if (field >= 2 ** bits) throw new Error(`${field} does not fit into ${bits} bits, so nothing was sent.`);
  return [(held & ~((2 ** bits - 1) << bit)) | (field << bit)];
}

function textBytes(text: string, registers: number): Buffer {
  if (text.length <= registers * 2 && /^[ -~]*$/.test(text)) return Buffer.from(text.padEnd(registers * 2, '\0'));
  throw new Error(`${quote(text)} is not ASCII text of at most ${registers * 2} characters, so nothing was sent.`);
}
