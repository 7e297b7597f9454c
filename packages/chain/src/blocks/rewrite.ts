import type { Model } from '../model.js';
import { resolverFor } from '../resolve/resolver.js';
import { LINE_END } from './build.js';
import { isBlocksPath } from './files.js';
import type { Mention, Program, Referent } from './plan.js';
import { isPlainName } from './tokens.js';

/** A line of a block file or a script. */
export interface CodeUse {
  file: string;
  line: number;
  text: string;
}

function sameReferent(a: Referent, b: Referent): boolean {
  return Object.entries(a).every(([key, value]) => (b as Record<string, unknown>)[key] === value);
}

function mentionsOf(model: Model, referent: Referent): { program: Program; text: string; mentions: Mention[] }[] {
  return model.documents('code').flatMap(({ path, text }) => {
    const program = resolverFor(model).program(path);
    const mentions = program?.mentions.filter((mention) => sameReferent(referent, mention.referent)) ?? [];
    return program && mentions.length > 0 ? { program, text, mentions } : [];
  });
}

/** The lines of block files that name a point, a field or a named value. */
export function blockUses(model: Model, referent: Referent): CodeUse[] {
  return mentionsOf(model, referent).flatMap(({ program, text, mentions }) => {
    const lines = text.split(LINE_END);
    const numbers = new Set(mentions.map(({ line }) => line));
    return [...numbers].map((line) => ({ file: program.path, line, text: lines[line - 1]?.trim() ?? '' }));
  });
}

/** The block files with a new name written in, and all else as it was. Call it before the definition is renamed. */
export function renameInBlocks(model: Model, referent: Referent, name: string): { path: string; text: string }[] {
  return mentionsOf(model, referent).map(({ program, text, mentions }) => {
    const plain = isPlainName(name) && !('point' in referent && program.variables.has(name));
    const written = 'value' in referent ? `"${name.replaceAll('"', '\\"')}"` : plain ? name : `\`${name}\``;
    // Lines are at the even places, and their ends at the odd ones.
    const pieces = text.split(new RegExp(`(${LINE_END.source})`));
    for (const { line, start, end } of mentions.toSorted((a, b) => b.start - a.start)) {
      const old = pieces[(line - 1) * 2] as string;
      pieces[(line - 1) * 2] = old.slice(0, start) + written + old.slice(end);
    }
    return { path: program.path, text: pieces.join('') };
  });
}

/** The lines of scripts in which a name stands as a whole word. A person wrote those, so they are only reported. */
export function scriptUses(model: Model, name: string): CodeUse[] {
  const word = new RegExp(
    `(?<![\\p{L}\\p{N}_])${name.replace(/[$()*+./?[\\\]^{|}]/g, '\\$&')}(?![\\p{L}\\p{N}_])`,
    'u',
  );
  return model.documents('code').flatMap(({ path, text }) => {
    const lines = isBlocksPath(path) || !text.includes(name) ? [] : text.split(LINE_END);
    return lines.flatMap((line, index) => (word.test(line) ? { file: path, line: index + 1, text: line.trim() } : []));
  });
}
