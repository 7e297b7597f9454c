import { writeYaml } from '@benchchain/chain';
import { Does } from '@benchchain/schema';
import * as z from 'zod';

export const folderKey = { folder: z.string().optional() };

export const searchKey = { search: z.string().optional() };

/** Published in words: written out, the union would be most of the tool list. */
export const DoesInWords = Does.meta({
  brief:
    'By type: set {point, target}; read {point, within?: poll this long}; request {point, parameters}; collect {point, for}; ask {text, answer: confirm|number|text|choice}; serial {pattern}; wait {for}; blocks {file, with}: see list_blocks. ' +
    'Criteria beside them: min, max, above, below, nominal+tolerance, expect, not, matches, fields {"a:b": criteria}, contains, count, limits_from {characteristic, guard_band?} of a part. A value may have a unit or be a "{parameter}".',
});

/** A definition as it would stand in its file. */
export function definitionText(definition: object): string {
  return writeYaml(definition);
}

/** One definition on one line. */
export function inlineText(value: unknown): string {
  return JSON.stringify(value).replace(/"(\w+)":/g, '$1: ');
}
