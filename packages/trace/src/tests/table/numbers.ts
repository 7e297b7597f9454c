import { quote, refuse } from '@benchchain/schema';
import { narrowed } from '../../files/text.js';

const NUMBER_WITH_UNIT = /^((?:±|\+\/-)?\s*[-+]?[\d.,' ]*\d\.?(?:[eE][-+]?\d+)?)\s*([^\s\d.,]\S*)?$/;

/** Whether a cell holds a number, however it is spelt, with or without a unit. */
export function looksNumeric(cell: string): boolean {
  return NUMBER_WITH_UNIT.test(plainDigits(cell));
}

function plainDigits(text: string): string {
  return narrowed(text).replace(/^[−–]/, '-');
}

/** Spells a cell's numbers with a decimal point. A separator that could be read two ways is refused, never guessed. */
export function withDecimalPoint(cell: string, decimalComma: boolean | undefined, place: string): string {
  const text = plainDigits(cell);
  if (/\d[ ']\d{3}/.test(text) || (/\d,\d/.test(text) && /\d\.\d[\d.]*,|,[\d,]*\.\d/.test(text))) {
    refuse('invalid', `${place}: ${quote(cell)} has a thousands separator.`, 'Write the number without one.');
  }
  if (decimalComma && /\d\.\d/.test(text)) {
    refuse(
      'invalid',
      `${place}: ${quote(cell)} has a point, though the decimal separator is said to be a comma.`,
      'Write every number one way, without thousands separators.',
    );
  }
  if (!decimalComma && /\d,\d/.test(text)) {
    const message = `${place}: ${quote(cell)} has a comma, which could be a decimal comma or a thousands separator.`;
    refuse(
      'invalid',
      message,
      'For a decimal comma, import with the decimal-comma option. Otherwise write the number without it.',
    );
  }
  return text.replace(/(?<=\d),(?=\d)/g, '.');
}
