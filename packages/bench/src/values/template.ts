import type { ResolvedPoint } from '@benchchain/chain';
import type { Report } from '@benchchain/checks';
import { fieldValue } from '@benchchain/runner';
import { didYouMean, fieldType, isNumberType, listed, quote, type Value, type ValueType } from '@benchchain/schema';

const PLACEHOLDER = /\{([\p{L}_][\p{L}\p{N}_.:-]*)\}/gu;

/** Writes one value so that it stays a value where it stands, or throws. */
export type Spelling = (value: Value, quoted: boolean) => string;

/** Fills `{value}`, `{value:field}` or a request's `{parameter}`. */
export function fill(template: string, values: Record<string, Value>, spell: Spelling): string {
  if (!template.includes('{')) return template;
  return template.replace(PLACEHOLDER, (_, path: string, at: number) => {
    const value = fieldValue(values, path);
    if (value === undefined) throw new Error(`There is no value for {${path}}.`);
    return spell(value, /["']/.test(withoutStrings(template.slice(0, at))));
  });
}

export function withoutStrings(text: string): string {
  return text.replace(/"(?:[^"\\]|\\.)*"|'[^']*'/g, '');
}

function plain(value: Value, allowed: RegExp, where: string): string {
  if (typeof value === 'number') return String(value);
  if (typeof value === 'boolean') return value ? '1' : '0';
  if (typeof value === 'string' && allowed.test(value)) return value;
  throw new Error(`${quote(value)} cannot go into ${where} without changing its meaning, so nothing was sent.`);
}

/** Outside quotes, a space or a comma would start another argument. */
export const inCommand: Spelling = (value, quoted) =>
  Array.isArray(value)
    ? value.map((item) => inCommand(item, quoted)).join(',')
    : plain(value, quoted ? /^[^\p{C}\p{Zl}\p{Zp};"'`$\\]*$/u : /^[\p{L}\p{N}_.:/@=+-]+$/u, 'a command');

export const inJson: Spelling = (value, quoted) =>
  quoted
    ? JSON.stringify(typeof value === 'string' ? value : JSON.stringify(value)).slice(1, -1)
    : JSON.stringify(value);

export const inUrl: Spelling = (value) => encodeURIComponent(plain(value, /^(?!\.\.?$)./s, 'a URL'));

export const inTopic: Spelling = (value) => plain(value, /^[^\p{C}/+#]+$/u, 'a topic');

/** What is wrong with the placeholders of a row's templates, which together make one set, request or read. */
export function* templateReports(
  templates: Record<string, string | undefined>,
  point: ResolvedPoint,
  use: 'set' | 'ask',
  extra: Record<string, ValueType> = {},
): Generator<Report> {
  const needed = use === 'set' ? { value: point.type } : point.parameters.fields;
  const scope: ValueType = { type: 'record', name: point.name, fields: { ...needed, ...extra } };
  const names = Object.keys(scope.fields);
  const unused = new Set([...Object.keys(needed), ...Object.keys(extra)]);
  for (const [key, template] of Object.entries(templates)) {
    for (const [placeholder, path = ''] of template?.matchAll(PLACEHOLDER) ?? []) {
      unused.delete(path.split(':')[0] as string);
      if (fieldType(scope, path)) continue;
      const fix = didYouMean(path, names, names.length > 0 ? `Write one of ${listed(names)}.` : 'Write the value in.');
      yield { rule: 'braces-left', path: [key], message: `${placeholder} stands for nothing here.`, fix };
    }
  }
  for (const name of unused) {
    const severity = (use === 'set' && isNumberType(point.type)) || name in extra ? 'error' : 'warning';
    const path = Object.keys(templates)
      .filter((key) => templates[key] !== undefined)
      .slice(0, 1);
    yield {
      rule: 'unused-parameter',
      severity,
      path,
      message: `{${name}} is never sent.`,
      fix: `Write {${name}} where it belongs.`,
    };
  }
}
