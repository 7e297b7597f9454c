import * as z from 'zod';
import { formatPath, type Path, type Problem } from './finding.js';
import { LIMITS } from './limits.js';
import { Refusal } from './refusal.js';
import { didYouMean, listed, quote } from './wording.js';

export type Validated<T> = { ok: true; value: T } | { ok: false; problems: Problem[] };

const NOUNS: Record<string, string> = {
  string: 'text',
  array: 'a list',
  object: 'a mapping of keys to values',
  record: 'a mapping of keys to values',
  boolean: 'true or false',
  number: 'a number',
  int: 'a whole number',
};

/** Parses with a schema, and words each issue for the person who wrote the input. */
export function validate<T>(schema: z.ZodType<T, unknown>, input: unknown): Validated<T> {
  const parsed = schema.safeParse(input);
  if (parsed.success) return { ok: true, value: parsed.data };
  const issues = schema.safeParse(input, { error: wordIssue, reportInput: true }).error?.issues ?? [];
  return { ok: false, problems: issues.flatMap(toProblems) };
}

/** As `validate`, but refuses with every problem. */
export function parseOrRefuse<T>(schema: z.ZodType<T, unknown>, input: unknown): T {
  const result = validate(schema, input);
  if (result.ok) return result.value;
  throw new Refusal(result.problems.map(({ message, fix }) => ({ code: 'invalid', message, fix })));
}

function wordIssue(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code === 'unrecognized_keys') {
    // The message is the only field that zod hands on, so it carries the known keys.
    return issue.inst instanceof z.ZodObject ? Object.keys(issue.inst.shape).join(' ') : '';
  }
  if (issue.code === 'invalid_type') return `must be ${NOUNS[issue.expected] ?? issue.expected}`;
  if (issue.code === 'invalid_value') return `must be one of ${listed(issue.values.map(String))}`;
  if (issue.code === 'invalid_union' && Array.isArray(issue.options)) {
    return `must be one of ${listed(issue.options.map(String))}`;
  }
  if (issue.code === 'invalid_key') return issue.issues[0]?.message;
  if (issue.code === 'too_small') {
    return issue.origin === 'number' ? `must be at least ${issue.minimum}` : 'is empty or too short';
  }
  if (issue.code === 'too_big') return `is over the limit of ${issue.maximum}`;
  return undefined;
}

function toProblems(issue: z.core.$ZodIssue): Problem[] {
  const path = issue.path as Path;
  const place = formatPath(path);
  if (issue.code === 'unrecognized_keys') {
    const known = issue.message.split(' ').filter(Boolean);
    return issue.keys.map((key) => ({
      rule: 'unknown-key',
      path: [...path, key],
      message: `Unknown key ${quote(key)}${place && ` in ${place}`}.`,
      fix: didYouMean(key, known, known.length ? `The keys are ${listed(known, 30)}.` : 'Remove it.'),
    }));
  }
  const subject = place || 'The value';
  if (issue.input === undefined) {
    return [{ rule: 'missing-key', path, message: `${subject} is missing.`, fix: `Add it: it ${issue.message}.` }];
  }
  const fix = issue.code === 'invalid_type' && issue.expected === 'string' ? 'Put the text in quotes.' : 'Correct it.';
  const message = `${subject} ${issue.message.replace(/\.$/, '')}, but is ${quote(issue.input)}.`;
  return [{ rule: 'invalid-value', path, message, fix }];
}

/**
 * Why a tree of plain data must not reach a schema: zod drops a `__proto__` key without a word, and recurses
 * without bound. `most` caps the values visited, which aliases can multiply.
 */
export function treeHazard(tree: unknown, most = Number.POSITIVE_INFINITY): string | undefined {
  let visited = 0;
  const visit = (value: unknown, depth: number): string | undefined => {
    if (++visited > most) return `expands to more than ${most} values`;
    if (typeof value !== 'object' || value === null) return undefined;
    if (depth > LIMITS.nesting) return `is nested more than ${LIMITS.nesting} levels deep`;
    if (Object.hasOwn(value, '__proto__')) return 'uses __proto__ as a key';
    for (const item of Object.values(value)) {
      const hazard = visit(item, depth + 1);
      if (hazard) return hazard;
    }
    return undefined;
  };
  return visit(tree, 1);
}
