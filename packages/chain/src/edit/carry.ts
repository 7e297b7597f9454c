import { nameOf, sameData } from '@benchchain/schema';
import { type Document, loadDocument } from '../document.js';
import { endOfLine, outline } from '../yaml/outline.js';
import { patchYaml } from '../yaml/patch.js';
import type { Version } from './change.js';

/** Whole lines of a text that hold one item of a block list. */
interface Item {
  start: number;
  end: number;
  indent: number;
  /** Where the comment lines directly above it start. */
  lead: number;
}

/**
 * Gives a list item that was moved between files the comments and layout it had. Undefined where that would not
 * read back the same, as with an alias.
 */
export function carryLayout(source: Document, before: Version, target: Document, after: Version): Document | undefined {
  const [from, to] = [source, target].map(({ text }) => text.replaceAll('\r\n', '\n')) as [string, string];
  const [old, fresh] = [findItem(source, from, before), findItem(target, to, after)];
  if (!old || !fresh) return undefined;
  const snippet = from.slice(old.lead, old.end).replace(new RegExp(`^ {0,${old.indent}}`, 'gm'), '');
  const patched = patchYaml(`${snippet}\n`, [before.content], [after.content]).trimEnd();
  const text = to.slice(0, fresh.start) + patched.replace(/^(?=.)/gm, ' '.repeat(fresh.indent)) + to.slice(fresh.end);
  const carried = loadDocument(target.path, target.role, target.text === to ? text : text.replaceAll('\n', '\r\n'));
  return carried.findings.length === 0 && sameData(carried.entries, target.entries) ? carried : undefined;
}

function findItem(document: Document, text: string, { kind, name, position }: Version): Item | undefined {
  const root = outline(text);
  const list = kind === 'case' ? root?.children.find(({ key }) => key === 'cases')?.value : root;
  const index = position ?? document.entries.findIndex(({ definition }) => nameOf(definition) === name);
  const child = list?.children[index];
  if (!child || list.flow || child.value.holdsAlias) return undefined;
  const start = text.lastIndexOf('\n', child.start) + 1;
  const previous = list.children[index - 1];
  // What stands above the first item is the heading of the list.
  const between = previous ? text.slice(endOfLine(text, previous.value.end), start) : '';
  const comments = between.split('\n\n').at(-1)?.replace(/^\n/, '') ?? '';
  return { start, end: endOfLine(text, child.value.end), indent: child.start - start, lead: start - comments.length };
}
