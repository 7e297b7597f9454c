import { groupBy, quote, refuse } from '@benchchain/schema';
import type { GivenFile, Remarks } from '../files/file.js';
import { tableIn } from '../files/table.js';
import { oneLine } from '../files/text.js';
import { type Block, blocksOf } from './markdown-blocks.js';
import { DEMANDS, type RequirementTableOptions } from './options.js';
import type { Requirement } from './requirement.js';
import { requirementsIn, requirementTables } from './table.js';

const ID = String.raw`(?:Requirement \d+|[A-Z][A-Za-z0-9]{0,15})(?:[-_.][A-Za-z0-9]{1,15}){0,6}(?<=\d[a-z]?)`;
const LEADING_ID = new RegExp(
  String.raw`^(?:\d[\d.]*\s+|\[[ x]\]\s+)?([*_\x60[]*)(${ID})(?![\p{L}\p{N}])([*_\x60\]]*\s*(?:[:.–—]|-\s)?[*_\x60\]]*)\s*([\s\S]*)$`,
  'u',
);
const ID_FIELD = new RegExp(String.raw`^\W*(?:U?ID|Requirement ID)\W+(${ID})\W*?(?:\n([\s\S]*))?$`, 'i');

/** A requirement is a heading, a paragraph or a list item that starts with its id, or a row of a table with an id column. */
export function readMarkdown(file: GivenFile, options: RequirementTableOptions, remarks: Remarks): Requirement[] {
  const blocks = blocksOf(file);
  const starts = startsIn(blocks);
  const requirements: Requirement[] = [];
  const headings: Block[] = [];
  let open: { requirement: Requirement; block: Block } | undefined;
  for (const [index, block] of blocks.entries()) {
    if (open && !within(block, open.block)) open = undefined;
    if (block.rank) headings.splice(0, headings.length, ...headings.filter(({ rank = 0 }) => rank < (block.rank ?? 0)));
    const section = headings.findLast((heading) => !starts.has(heading))?.text;
    const field = blocks[index - 1]?.rank && !starts.has(blocks[index - 1] as Block) ? ID_FIELD.exec(block.text) : null;
    const start = starts.get(block);
    const table = block.sheet && tableIn(block.sheet, requirementTables(options), remarks);
    if (field) {
      open = {
        requirement: {
          id: field[1] as string,
          title: section,
          text: field[2],
          section: headings.at(-2)?.text,
          line: block.line,
        },
        block: blocks[index - 1] as Block,
      };
      requirements.push(open.requirement);
    } else if (start) {
      const words = start.rest || undefined;
      open = {
        requirement: {
          id: start.id,
          ...(block.rank ? { title: words && oneLine(words) } : { text: words }),
          section,
          line: block.line,
        },
        block,
      };
      requirements.push(open.requirement);
    } else if (table) for (const row of requirementsIn(table, options, remarks, section)) requirements.push(row);
    else if (open)
      open.requirement.text = [open.requirement.text, block.depth > open.block.depth ? `- ${block.text}` : block.text]
        .filter(Boolean)
        .join('\n');
    else if (DEMANDS.test(block.text))
      remarks.skipped.push({
        line: block.line,
        reason: `It reads like a requirement, but has no id: ${quote(block.text)}.`,
      });
    if (block.rank) headings.push(block);
  }
  if (requirements.length === 0) {
    refuse(
      'invalid',
      `${quote(file.name)} has no requirement with an id, from line 1 on.`,
      'Start each heading, paragraph or list item with one, as in "REQ-1: ...".',
    );
  }
  return requirements;
}

/** A heading's requirement runs to the next heading of its rank, and a paragraph's to the end of the lists below it. */
function within(block: Block, start: Block): boolean {
  if (start.rank) return !block.rank || block.rank > start.rank;
  return (
    !block.rank &&
    (block.depth > start.depth || (block.item === start.item && (start.depth > 0 || block.sheet !== undefined)))
  );
}

/** "RS-485 shall be isolated" starts with no id: an id is set off from the text, or is one of a series. */
function startsIn(blocks: readonly Block[]): Map<Block, { id: string; rest: string }> {
  const found = blocks.flatMap((block) => {
    const [, opening, id, closing, rest = ''] = (block.sheet ? null : LEADING_ID.exec(block.text)) ?? [];
    return id
      ? {
          block,
          id,
          rest: opening && !/[*_`\]]/.test(closing ?? '') ? rest.replace(/\*\*|__/, '') : rest,
          marked: Boolean(opening || closing?.trim() || !rest),
        }
      : [];
  });
  const series = groupBy(found, ({ id }) => id.replace(/[\d.]+[a-z]?$/, ''));
  const ids = [...series].flatMap(([prefix, items]) => {
    const sure =
      /req/i.test(prefix) ||
      items.some(({ marked, id }) => marked && /[-_]/.test(id)) ||
      items.filter(({ marked }) => marked).length > 1 ||
      new Set(items.map(({ id }) => id)).size > 2;
    // A sentence that merely begins with an id which is set off elsewhere refers to that.
    const setOff = items.filter(({ marked, block }) => marked || block.rank);
    const known = new Set(setOff.map(({ id }) => id));
    return sure ? items.filter(({ marked, block, id }) => marked || block.rank || !known.has(id)) : [];
  });
  return new Map(ids.map(({ block, id, rest }) => [block, { id, rest }]));
}
