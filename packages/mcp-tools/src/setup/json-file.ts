import { isRecord, refuse, sameData } from '@benchchain/schema';
import { applyEdits, modify, type ParseError, parse, printParseErrorCode } from 'jsonc-parser';

/** Settings files may have comments and trailing commas. */
export function parseSettings(text: string): Record<string, unknown> {
  const errors: ParseError[] = [];
  const settings: unknown = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true }) ?? {};
  const [first] = errors;
  if (first) {
    const line = text.slice(0, first.offset).split('\n').length;
    refuse('invalid', `line ${line} is not valid JSON (${printParseErrorCode(first.error)})`);
  }
  return isRecord(settings) ? settings : refuse('invalid', 'it does not hold a JSON object');
}

export function valueAt(settings: unknown, path: readonly string[]): unknown {
  return path.reduce((value, key) => (isRecord(value) ? value[key] : undefined), settings);
}

/** Sets one value, and keeps the comments and the other entries. */
export function withJsonValue(text: string, path: string[], value: unknown): string {
  if (sameData(valueAt(parseSettings(text), path), value)) return text;
  const base = text.trim() ? text : '{}\n';
  const indent = /^[ \t]+(?=")/m.exec(base)?.[0] ?? '  ';
  const formattingOptions = { insertSpaces: !indent.includes('\t'), tabSize: indent.length, eol: '\n' };
  const edited = applyEdits(base, modify(base, path, value, { formattingOptions }));
  // Of two equal keys the edit takes the first, and a client the last.
  if (!sameData(valueAt(parseSettings(edited), path), value)) refuse('invalid', `it has ${path.join('.')} twice`);
  return edited;
}
