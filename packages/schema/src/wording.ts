import { distance } from 'fastest-levenshtein';

const LONGEST_QUOTE = 160;

/** Shows what a user gave, on one line and at a length that fits in a message. */
export function quote(value: unknown): string {
  const text = typeof value === 'number' ? String(value) : (JSON.stringify(value) ?? 'nothing');
  return text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text;
}

export function plural(count: number, one: string, many = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`;
}

export function listed(items: Iterable<string>, most = 12): string {
  const all = [...items];
  const rest = all.length > most ? ` and ${all.length - most} more` : '';
  return all.slice(0, most).join(', ') + rest;
}

/** The candidate that `text` is most likely a misspelling of. */
export function closest(text: string, candidates: Iterable<string>): string | undefined {
  const wanted = text.toLowerCase();
  let best: string | undefined;
  let bestDistance = Math.max(2, Math.floor(text.length / 3)) + 1;
  for (const candidate of candidates) {
    if (Math.abs(candidate.length - text.length) >= bestDistance) continue;
    const edits = distance(wanted, candidate.toLowerCase());
    if (edits < bestDistance) [best, bestDistance] = [candidate, edits];
  }
  return best;
}

/** A fix for a name that is not known: the near miss if there is one, or else `otherwise`. */
export function didYouMean(text: string, candidates: Iterable<string>, otherwise: string): string {
  const near = closest(text, candidates);
  return near === undefined ? otherwise : `Did you mean ${quote(near)}?`;
}
