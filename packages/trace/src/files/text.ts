import { stripVTControlCharacters } from 'node:util';
import { keyOf } from '@benchchain/chain';
import { LIMITS } from '@benchchain/schema';

/** Without what cannot be seen: control codes, zero-width marks, and spaces at the ends. Line breaks stay. */
export function tidy(text: string): string {
  if (!/[^ -~]/.test(text)) return text.trim();
  return stripVTControlCharacters(text)
    .normalize('NFC')
    .replace(/\r\n?/g, '\n')
    .replace(/[^\P{Cc}\n\t]|[\u200b\ufeff]/gu, '')
    .replace(/[\u00a0\u202f]/g, ' ')
    .trim();
}

/** Joins lines so that they still read as separate statements. */
export function oneLine(text: string): string {
  const lines = tidy(text)
    .split('\n')
    .map((line) => line.replace(/\s+/g, ' ').trim())
    .filter(Boolean);
  return lines
    .map((line, index) => (index === lines.length - 1 || /[.,;:!?|]$/.test(line) ? line : `${line};`))
    .join(' ');
}

/** Full-width letters, digits and brackets as plain ones. Full NFKC would also turn 10³ into 103. */
export function narrowed(text: string): string {
  return text.replace(/[\uff01-\uff5e]/g, (character) => character.normalize('NFKC'));
}

export function shortened(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}

/** Text as the name of a procedure, a case or a tag, with room left for a number. */
export function asTitle(text: string): string {
  return shortened(tidy(text).replace(/\s+/g, ' '), LIMITS.nameLength - 20);
}

/** Hands out names that differ from each other and from `taken`, by numbering repeats. */
export function namer(taken: Iterable<string> = []): (wanted: string) => string {
  const used = new Map(Array.from(taken, (name) => [keyOf('case', name), 1]));
  return (wanted) => {
    const key = keyOf('case', wanted);
    let number = used.get(key) ?? 1;
    let name = wanted;
    while (used.has(keyOf('case', name))) name = `${wanted} (${++number})`;
    used.set(keyOf('case', name), 1).set(key, number);
    return name;
  };
}

export function unique<T>(items: Iterable<T>): T[] {
  return [...new Set(items)];
}

/** Undefined for an empty list, which is then left out of the file. */
export function ifAny<T>(items: T[]): T[] | undefined {
  return items.length > 0 ? items : undefined;
}
