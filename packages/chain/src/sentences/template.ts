/** A sentence taken apart. There is one more literal than there are parameters; the outer ones may be empty. */
export interface Template {
  literals: string[];
  parameters: string[];
}

/** A `{parameter}`. Other braces, as in `[0-9]{6}` or a piece of JSON, are plain text. */
export const PARAMETER = /\{([\p{L}_][\p{L}\p{N}_-]*)\}/gu;

const NEEDS_NORMALISING = /[^ -~]| {2}|^ | $/;

export function isNormal(text: string): boolean {
  return !NEEDS_NORMALISING.test(text);
}

/** The form in which sentences are compared. Letter case counts: mV is not MV. */
export function normalise(text: string): string {
  // NFKC would also fold the micro sign, but it turns 10³ into 103.
  return isNormal(text) ? text : text.normalize('NFC').replace(/\s+/g, ' ').trim().replaceAll('\u00b5', '\u03bc');
}

export function parseTemplate(sentence: string): Template {
  const pieces = normalise(sentence).split(PARAMETER);
  return {
    literals: pieces.filter((_, index) => index % 2 === 0),
    parameters: pieces.filter((_, index) => index % 2 === 1),
  };
}

/** Equal for sentences that match the same lines. */
export function sentenceKey(sentence: string): string {
  return normalise(sentence).replace(PARAMETER, '{\0}');
}

/** The names of the `{parameters}` in a text. */
export function parametersIn(text: string): string[] {
  return text.includes('{') ? Array.from(text.matchAll(PARAMETER), (match) => match[1] as string) : [];
}

/** Writes values into a text. Braces for which `valueOf` has nothing stay. */
export function fillParameters(text: string, valueFor: (name: string) => string | undefined): string {
  return text.replace(PARAMETER, (whole, name: string) => valueFor(name) ?? whole);
}
