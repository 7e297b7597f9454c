import { type Change, type Version, writeYaml } from '@benchchain/chain';
import { structuredPatch } from 'diff';
import { withTag } from './tag.js';

/** Past this many edits, finding the shortest diff costs more than it shows. */
const MOST_EDITS = 2_000;

function textOf(version: Version | undefined): string {
  if (!version) return '';
  return typeof version.content === 'string' ? version.content : `${writeYaml(withTag(version.content, false))}\n`;
}

/** Where a version stands, if the other stands elsewhere. */
function placeOf(version: Version | undefined, other: Version | undefined): string {
  if (!version || !other) return '';
  if (version.placed || other.placed) return `# position ${(version.position ?? 0) + 1} in ${version.procedure}\n`;
  if (version.procedure !== other.procedure) return `# in ${version.procedure}\n`;
  return version.file === other.file || version.kind === 'case' ? '' : `# in ${version.file}\n`;
}

/** A change as lines that start with `+`, `-` or a space. The tag itself is left out. */
export function diffOf({ before, after }: Change): string {
  const [old, now] = [placeOf(before, after) + textOf(before), placeOf(after, before) + textOf(after)];
  if (old === now) return ' (no difference)';
  const patch =
    old && now ? structuredPatch('', '', old, now, '', '', { context: 3, maxEditLength: MOST_EDITS }) : undefined;
  if (patch) return patch.hunks.map(({ lines }) => lines.filter((line) => line[0] !== '\\').join('\n')).join('\n…\n');
  const signed = (sign: string, text: string): string[] =>
    text
      ? text
          .trimEnd()
          .split('\n')
          .map((line) => sign + line)
      : [];
  return [...signed('-', old), ...signed('+', now)].join('\n');
}
