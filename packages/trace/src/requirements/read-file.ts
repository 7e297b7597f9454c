import { quote, refuse } from '@benchchain/schema';
import { endingOf, type GivenFile, noRemarks, type Remarks } from '../files/file.js';
import { TABLE_ENDINGS } from '../files/table.js';
import type { RequirementTableOptions } from './options.js';
import type { Requirement } from './requirement.js';

export interface ReadRequirements extends Remarks {
  requirements: Requirement[];
}

/** Reads requirements from ReqIF, ReqIFz, CSV, XLSX or Markdown. It needs no workspace. */
export async function readRequirements(
  file: GivenFile,
  options: RequirementTableOptions = {},
): Promise<ReadRequirements> {
  const remarks = noRemarks();
  const byId = new Map<string, Requirement>();
  for (const requirement of await readAny(file, options, remarks)) {
    const { id, line } = requirement;
    const first = byId.get(id);
    if (!first) byId.set(id, requirement);
    else if (first.text === requirement.text && first.title === requirement.title) {
      remarks.skipped.push({ line, reason: `It repeats ${quote(id)} of line ${first.line}.` });
    } else {
      const message = `${quote(file.name)} has two different requirements ${quote(id)}, at line ${first.line} and line ${line}.`;
      refuse('invalid', message, 'Give each its own id, or import each sheet with a prefix of its own.');
    }
  }
  return { requirements: [...byId.values()], ...remarks };
}

async function readAny(file: GivenFile, options: RequirementTableOptions, remarks: Remarks): Promise<Requirement[]> {
  const ending = endingOf(file.name);
  if (['reqif', 'reqifz', 'xml', 'zip'].includes(ending)) return (await import('./reqif.js')).readReqif(file, remarks);
  if (['md', 'markdown'].includes(ending)) return (await import('./markdown.js')).readMarkdown(file, options, remarks);
  if (TABLE_ENDINGS.includes(ending)) return (await import('./table.js')).readRequirementTables(file, options, remarks);
  return refuse(
    'invalid',
    `Requirements cannot be read from ${quote(file.name)}.`,
    'Give a .reqif, .reqifz, .csv, .xlsx or .md file.',
  );
}
