import { LIMITS, messageOf } from '@benchchain/schema';
import { RE2JS } from 're2js';

const MOST_KEPT = 500;
const compiled = new Map<string, RE2JS>();

/** Users' regular expressions run on RE2, whose time is linear in the text, so that none can hang a run. */
export function compilePattern(pattern: string): RE2JS {
  let expression = compiled.get(pattern);
  if (!expression) {
    if (pattern.length > LIMITS.patternLength) throw new Error(`it is longer than ${LIMITS.patternLength} characters`);
    if (compiled.size >= MOST_KEPT) compiled.clear();
    expression = RE2JS.compile(RE2JS.translateRegExp(pattern));
    compiled.set(pattern, expression);
  }
  return expression;
}

/** Why a regular expression cannot be used, if it cannot. */
export function patternFault(pattern: string): string | undefined {
  try {
    compilePattern(pattern);
    return undefined;
  } catch (error) {
    return messageOf(error);
  }
}

/** Whether the pattern is found anywhere in the text. `^` and `$` anchor it. */
export function matchesPattern(pattern: string, text: string): boolean {
  return compilePattern(pattern).test(text);
}

export function escapePattern(text: string): string {
  return RE2JS.quote(text);
}
