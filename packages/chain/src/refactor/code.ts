import type { Step } from '@benchchain/schema';
import type { Subject } from '../edit/change.js';
import type { Model } from '../model.js';
import { wordPattern } from './words.js';

export function codeOf(_model: Model, _step: Step): string | undefined {
  return undefined;
}

/** Block files and scripts in which a name stands as a word. */
export function codeMentioning(model: Model, name: string, _what: string): Subject[] {
  const word = wordPattern(name);
  return model
    .documents('code')
    .filter(({ text }) => text.search(word) >= 0)
    .map(({ path }) => ({ kind: 'file', name: path }));
}
