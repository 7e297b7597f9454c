import { didYouMean, listed, plural, quote } from '@benchchain/schema';
import { fault } from './fault.js';
import type { Expression } from './plan.js';
import { apply, BOOLEAN, commonType, convertTo, mismatch, numeric, PLAIN, RATIO, squareRoot } from './typing.js';

type Builder = (...operands: Expression[]) => Expression;

function overMany(operator: 'min' | 'max' | 'mean'): Builder {
  return (...operands) => {
    const [only] = operands;
    if (operands.length === 1 && only?.type.type === 'list')
      return apply(operator, operands, numeric({ ...only, type: only.type.of }));
    const type = commonType(operands);
    const converted = operands.map((operand) => convertTo(operand, type));
    return apply(operator, converted, type);
  };
}

/** A builder that declares no parameters takes any number of operands. */
const FUNCTIONS = new Map<string, Builder>([
  ['abs', (value) => apply('abs', [value], numeric(value))],
  ['round', (value) => apply('round', [value], numeric(value))],
  ['sqrt', squareRoot],
  ['log10', (value) => apply('log10', [convertTo(value, RATIO)], PLAIN)],
  ['min', overMany('min')],
  ['max', overMany('max')],
  ['mean', overMany('mean')],
  ['count', (list) => (list.type.type === 'list' ? apply('count', [list], PLAIN) : mismatch('a list', list))],
  ['bit', (word, position) => apply('bit', [whole(word), convertTo(position, PLAIN)], BOOLEAN)],
  ['bits', (word, low, high) => apply('bits', [whole(word), convertTo(low, PLAIN), convertTo(high, PLAIN)], PLAIN)],
]);

function whole(word: Expression): Expression {
  return convertTo(word, numeric(word));
}

export function call(name: string, operands: Expression[]): Expression {
  const build = FUNCTIONS.get(name);
  if (!build) {
    const fix = didYouMean(name, FUNCTIONS.keys(), `The functions are ${listed(FUNCTIONS.keys())}.`);
    return fault('unknown-name', `There is no function ${quote(name)}.`, fix);
  }
  if (build.length > 0 && build.length !== operands.length)
    fault('block-syntax', `${name} takes ${plural(build.length, 'value')}.`, 'list_blocks shows each function.');
  return build(...operands);
}
