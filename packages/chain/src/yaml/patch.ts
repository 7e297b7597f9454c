import { isRecord, own, sameData } from '@benchchain/schema';
import { overLines } from './flow-lines.js';
import { type Child, endOfLine, type Outline, outline } from './outline.js';
import { pairItems } from './pairing.js';
import { writeBlock, writeFlow } from './write.js';

/** One child of the rewritten collection, and the child of the old text that it continues. */
interface Slot {
  key?: string;
  value: unknown;
  old?: Child;
  oldValue?: unknown;
}

/**
 * Rewrites a YAML text that holds `before` so that it holds `after`. What did not change keeps its bytes: comments,
 * order, quoting and layout. `expandAliases` writes aliases out, for when the node they point to has changed.
 */
export function patchYaml(source: string, before: unknown, after: unknown, expandAliases = false): string {
  const mark = source.startsWith('\ufeff') ? '\ufeff' : '';
  const text = source.slice(mark.length).replaceAll('\r\n', '\n');
  const root = outline(text);
  let patched: string;
  if (!root || root.kind === 'opaque') patched = `${text.trim() && `${text.trimEnd()}\n`}${writeDocument(after)}\n`;
  else {
    const body = new Patcher(text, expandAliases).node(root, before, after, false) ?? writeDocument(after);
    patched = text.slice(0, root.start) + body + text.slice(endOf(text, root));
  }
  return mark + (source.includes('\r\n') ? patched.replaceAll('\n', '\r\n') : patched);
}

function writeDocument(value: unknown): string {
  return Array.isArray(value) && value.length > 0 ? writeBlock(value).replaceAll('\n- ', '\n\n- ') : writeBlock(value);
}

/** A block collection takes in the comment at the end of its last line. */
function endOf(text: string, node: Outline): number {
  return node.children.length > 0 && !node.flow ? endOfLine(text, node.end) : node.end;
}

class Patcher {
  constructor(
    private readonly text: string,
    private readonly expandAliases: boolean,
  ) {}

  /** The new text of a node, or undefined where its parent has to write it anew. */
  node(node: Outline, before: unknown, after: unknown, inFlow: boolean): string | undefined {
    if (sameData(before, after) && !(this.expandAliases && node.holdsAlias)) {
      return this.text.slice(node.start, endOf(this.text, node));
    }
    const slots = slotsOf(node, before, after);
    if (slots?.length) return node.flow ? this.flow(node, slots) : this.block(node, slots);
    if (inFlow) return writeFlow(after);
    if (node.kind !== 'scalar' || typeof after === 'object') return undefined;
    const written = writeBlock([after]).slice(2);
    return written.includes('\n') ? undefined : written;
  }

  private flow(node: Outline, slots: Slot[]): string {
    const written = slots.map((slot) => this.flowChild(slot));
    if (slots.length === node.children.length && slots.every((slot, index) => slot.old === node.children[index])) {
      let at = node.start;
      const pieces = node.children.map((child, index) => {
        const gap = this.text.slice(at, child.start);
        at = child.value.end;
        return gap + written[index];
      });
      return pieces.join('') + this.text.slice(at, node.end);
    }
    const padding = this.text[node.start + 1] === ' ' ? ' ' : '';
    const items = slots.map(({ old }, index) => ({ old, written: written[index] as string }));
    const inner = overLines(this.text, node, items) ?? padding + written.join(', ') + padding;
    return node.kind === 'mapping' ? `{${inner}}` : `[${inner}]`;
  }

  private flowChild({ key, value, old, oldValue }: Slot): string {
    const kept = old && old.value.kind !== 'opaque' && this.node(old.value, oldValue, value, true);
    if (!kept) return (key === undefined ? '' : `${writeFlow(key)}: `) + writeFlow(value);
    return this.head(old, key) + kept;
  }

  private block(node: Outline, slots: Slot[]): string {
    const { text } = this;
    const newline = `\n${' '.repeat(node.start - text.lastIndexOf('\n', node.start - 1) - 1)}`;
    const leads = new Map<Child, string>();
    const continued = new Set(slots.map((slot) => slot.old));
    let headings = '';
    node.children.forEach((child, index) => {
      const previous = node.children[index - 1];
      const lead = previous ? text.slice(endOfLine(text, previous.value.end), child.start) : '';
      if (continued.has(child)) {
        leads.set(child, headings + lead);
        headings = '';
      } else if (lead.includes('#')) {
        // A comment directly above goes with what it describes; one that stands apart is a heading, and stays.
        headings += lead.slice(0, Math.max(0, lead.lastIndexOf('\n\n')));
      }
    });
    const spaced = node.kind === 'sequence' && [...leads.values()].some((lead) => lead.startsWith('\n\n'));
    const pieces = slots.map((slot, index) => {
      const lead = (slot.old && leads.get(slot.old)) || (spaced ? `\n${newline}` : newline);
      return (index === 0 ? lead.trimStart() : lead) + this.blockChild(slot, newline);
    });
    return pieces.join('') + headings;
  }

  private blockChild({ key, value, old, oldValue }: Slot, newline: string): string {
    const kept = old && this.node(old.value, oldValue, value, false);
    const rest = old ? this.text.slice(endOf(this.text, old.value), endOfLine(this.text, old.value.end)) : '';
    if (old && kept !== undefined) return this.head(old, key) + kept + rest;
    const written = writeBlock(key === undefined ? [value] : { [key]: value }).split('\n');
    written[0] += /\s+#.*/.exec(rest)?.[0] ?? '';
    return written.map((line, index) => (index === 0 ? line : line ? newline + line : '\n')).join('');
  }

  /** What stands before a child's value: its dash, or its key, which may have been renamed. */
  private head(child: Child, key: string | undefined): string {
    if (key === child.key) return this.text.slice(child.start, child.value.start);
    return writeFlow(key) + this.text.slice(child.keyEnd, child.value.start);
  }
}

function slotsOf(node: Outline, before: unknown, after: unknown): Slot[] | undefined {
  if (node.children.length === 0) return undefined;
  if (node.kind === 'sequence' && Array.isArray(before) && Array.isArray(after)) {
    return pairItems(before, after).map((from, index) =>
      from === undefined
        ? { value: after[index] }
        : { value: after[index], old: node.children[from], oldValue: before[from] },
    );
  }
  return node.kind === 'mapping' && isRecord(before) && isRecord(after) ? pairKeys(node, before, after) : undefined;
}

/** Keeps the file's order of keys. A new key follows the key that it follows in `after`. */
function pairKeys(node: Outline, before: Record<string, unknown>, after: Record<string, unknown>): Slot[] {
  const slots = node.children.map((old): Slot => {
    const key = old.key ?? '';
    return { key, value: own(after, key), old, oldValue: own(before, key) };
  });
  const known = new Map(slots.map((slot) => [slot.key, slot]));
  let previous: Slot | undefined;
  for (const [key, value] of Object.entries(after)) {
    if (value === undefined) continue;
    let slot = known.get(key);
    if (!slot) {
      const renamed = slots.find((other) => other.value === undefined && sameData(other.oldValue, value));
      slot = Object.assign(renamed ?? {}, { key, value });
      if (!renamed) slots.splice(previous ? slots.indexOf(previous) + 1 : 0, 0, slot);
    }
    previous = slot;
  }
  return slots.filter((slot) => slot.value !== undefined);
}
