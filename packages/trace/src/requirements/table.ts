import { quote } from '@benchchain/schema';
import type { GivenFile, Remarks } from '../files/file.js';
import { cellOf, claimer, filledColumns, takeAll, takeOne } from '../files/roles.js';
import { readTables, type Table, type TableKind } from '../files/table.js';
import { oneLine, unique } from '../files/text.js';
import { DEMANDS, HEADING_TYPE, type RequirementTableOptions, USUAL_NAMES } from './options.js';
import type { Requirement } from './requirement.js';

/** With `unnamedText`, a column of ids will do: DOORS names the column of texts after its module. */
export function requirementTables({ columns }: RequirementTableOptions, unnamedText = false): TableKind {
  const claimOf = claimer(USUAL_NAMES, columns);
  return {
    noun: 'requirements',
    hint: 'A table of requirements has a column of ids, and one of texts or titles.',
    score(names) {
      const roles = names.flatMap((name) => claimOf(name)?.role ?? []);
      const worded = roles.filter((role) => role === 'text' || role === 'title').length;
      // Beside a description, a column named "Requirement" holds the ids.
      const fits = roles.includes('id')
        ? worded > 0 || (unnamedText && names.length > 1)
        : worded > 1 && names.some(isRequirementColumn);
      return fits ? roles.length : -roles.length;
    },
  };
}

function isRequirementColumn(name: string): boolean {
  return name.toLowerCase() === 'requirement';
}

export async function readRequirementTables(
  file: GivenFile,
  options: RequirementTableOptions,
  remarks: Remarks,
): Promise<Requirement[]> {
  const tables = await readTables(file, requirementTables(options, true), options, remarks);
  return tables.flatMap((table) =>
    requirementsIn(table, options, remarks, tables.length > 1 ? table.sheet.name : undefined),
  );
}

/** Columns that are not recognised are named, and kept as attributes. */
export function requirementsIn(
  table: Table,
  options: RequirementTableOptions,
  remarks: Remarks,
  under: string | undefined,
): Requirement[] {
  const columns = filledColumns(table, claimer(USUAL_NAMES, options.columns));
  const named = columns.find(
    ({ name, values }) => isRequirementColumn(name) && values.every((value) => !/\s/.test(value)),
  );
  if (named && !columns.some(({ claim }) => claim?.role === 'id')) named.claim = { role: 'id', rank: 0 };
  const [id, title, section, type] = (['id', 'title', 'section', 'type'] as const).map((role) =>
    takeOne(table, columns, role),
  );
  const demanding = columns.find(({ claim, values }) => !claim && values.some((value) => DEMANDS.test(value)));
  if (demanding && !title && !columns.some(({ claim }) => claim?.role === 'text'))
    demanding.claim = { role: 'text', rank: 0 };
  const texts = takeAll(columns, 'text');
  if (!title && texts.length === 0) {
    remarks.skipped.push({
      sheet: table.sheet.name,
      line: table.header.line,
      reason: 'The table has no column of texts or titles.',
    });
    return [];
  }
  const others = columns.filter((column) => !column.claim || column === type);
  remarks.unknown_columns.push(...others.filter((column) => column !== type).map(({ name }) => name));
  const requirements: Requirement[] = [];
  let chapter = under;
  for (const row of table.rows) {
    const text = unique(texts.map((column) => cellOf(row, column)).filter(Boolean)).join('\n') || undefined;
    const name = oneLine(cellOf(row, title)) || undefined;
    const last = requirements.at(-1);
    const skip = (reason: string): void =>
      void remarks.skipped.push({ sheet: table.sheet.name, line: row.line, reason });
    if (last && id && row.merged?.has(id.index)) {
      if (text && !last.text?.includes(text)) last.text = [last.text, text].filter(Boolean).join('\n');
    } else if (!cellOf(row, id)) skip(`It has no id${text || name ? `: ${quote(text ?? name)}` : ''}.`);
    else if (!text && !name) skip(`${quote(cellOf(row, id))} has no text and no title.`);
    else {
      const heading =
        HEADING_TYPE.test(cellOf(row, type)) || (!text && /heading/i.test(title?.name ?? '')) || undefined;
      const attributes = others.map((column) => [column.name, cellOf(row, column)]).filter(([, value]) => value);
      requirements.push({
        id: oneLine(cellOf(row, id)),
        title: name,
        text,
        heading,
        section: oneLine(cellOf(row, section)) || (heading ? under : chapter),
        attributes: attributes.length > 0 ? Object.fromEntries(attributes) : undefined,
        line: row.line,
      });
      if (heading) chapter = name ?? text;
    }
  }
  return requirements;
}
