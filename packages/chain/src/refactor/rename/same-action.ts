import { isRecord } from '@benchchain/schema';
import type { Action } from '../../action.js';

/** Below these keys of an action stand values, whose texts no rename may touch. */
const VALUE_KEYS = new Set(['value', 'parameters', 'inputs', 'expect', 'not', 'matches', 'pattern']);

/** Compares two actions. Where they hold a name and not a value, whatever `names` finds counts as the same. */
export function sameButNames(names: RegExp | undefined): (a: Action | undefined, b: Action | undefined) => boolean {
  // Many lines share one point or program.
  const proven = new WeakMap<object, unknown>();
  const same = (a: unknown, b: unknown, isValue: boolean): boolean => {
    if (a === b) return true;
    if (typeof a === 'string' && typeof b === 'string')
      return !isValue && names !== undefined && a.replace(names, '\0') === b.replace(names, '\0');
    if (typeof a !== 'object' || typeof b !== 'object' || !a || !b) return false;
    if (proven.get(a) === b) return true;
    const [left, right] = [substanceOf(a), substanceOf(b)];
    const inValue = isValue && !('op' in a && 'type' in a);
    const equal =
      left.length === right.length &&
      left.every(([key, item], index) => {
        const [otherKey, other] = right[index] as [string, unknown];
        return same(key, otherKey, false) && same(item, other, inValue || VALUE_KEYS.has(key));
      });
    if (equal) proven.set(a, b);
    return equal;
  };
  return (a, b) => same(a, b, false);
}

/** Leaves out what only repeats a definition or the source of a block file. */
function substanceOf(node: object): [string, unknown][] {
  if (!isRecord(node)) return Object.entries(node);
  if ('access' in node && 'parameters' in node) return [['name', node.name]];
  if ('mentions' in node && 'body' in node) return [['body', node.body]];
  const isBlock = 'line' in node && 'text' in node && 'type' in node;
  return Object.entries(node).filter(([key]) => !isBlock || (key !== 'text' && key !== 'name'));
}
