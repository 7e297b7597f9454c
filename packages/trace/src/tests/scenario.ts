import { columnsIn } from '@benchchain/chain';
import { groupBy, lineDetail, listed, quote, type StepKind, type VariantsRow } from '@benchchain/schema';
import type { Examples, Scenario, Step, Tag } from '@cucumber/messages';
import type { Remarks } from '../files/file.js';
import { unique } from '../files/text.js';
import type { ReadCase, ReadLine } from './read.js';

/** What a scenario inherits from its feature and its rule. */
export interface Scope {
  tags: string[];
  covers: string[];
  before: ReadLine[];
  rule?: string;
}

const KINDS: Record<string, StepKind> = { Context: 'setup', Action: 'action', Outcome: 'check' };
/** `@covers:ID`, `@req:ID`, Xray's `@REQ_KEY-1`, or an id such as `@REQ-12` itself. */
const COVERS = /^(?:covers[:=]|req(?:uirement)?[:=]|REQ_(?=\w+-\d))(.+)$|^(REQ[-_]\S*\d\S*)$/i;

export function tagsOf(given: readonly Tag[]): { tags: string[]; covers: string[] } {
  const names = given.map(({ name }) => name.slice(1));
  return {
    tags: names.filter((name) => name && !COVERS.test(name)),
    covers: names.flatMap((name) => COVERS.exec(name)?.slice(1).filter(Boolean) ?? []),
  };
}

export function descriptionOf(text: string): string | undefined {
  return text.replace(/^[ \t]+/gm, '').trim() || undefined;
}

/** And, But and * go on with the kind before them. */
export function linesOfSteps(steps: readonly Step[], first: StepKind): ReadLine[] {
  let kind = first;
  return steps.map(({ keywordType = '', text, dataTable, docString }) => {
    kind = KINDS[keywordType] ?? kind;
    const table = dataTable?.rows.map(({ cells }) => cells.map(({ value }) => value));
    return { kind, text, table, doc: docString?.content, doc_type: docString?.mediaType };
  });
}

/** Examples with the same tags and columns make one variants table. Others make cases of their own. */
export function casesOfScenario(scenario: Scenario, scope: Scope, remarks: Remarks): ReadCase[] {
  const { line } = scenario.location;
  const name = scenario.name || scenario.keyword.trim();
  const caseOf = (extraTags: readonly Tag[], ...notes: (string | undefined)[]): ReadCase => {
    const { tags, covers } = tagsOf([...scenario.tags, ...extraTags]);
    return {
      line,
      name,
      description:
        [scope.rule && `Rule: ${scope.rule}`, descriptionOf(scenario.description), ...notes]
          .filter(Boolean)
          .join('\n') || undefined,
      tags: unique([...scope.tags, ...tags]),
      covers: unique([...scope.covers, ...covers]),
      before: scope.before,
      steps: linesOfSteps(scenario.steps, 'action'),
      after: [],
    };
  };
  if (scenario.examples.length === 0) return [caseOf([])];
  const filled = scenario.examples.filter(({ tableBody }) => tableBody.length > 0);
  if (filled.length === 0) {
    remarks.skipped.push({ line, reason: `The examples of ${quote(name)} have no rows, so nothing would be checked.` });
  }
  const groups = groupBy(filled, (examples) =>
    JSON.stringify([examples.tags.map((tag) => tag.name), columnsOf(examples).sort()]),
  );
  const used = new Set(
    linesOfSteps(scenario.steps, 'action').flatMap((step) => columnsIn(`${step.text}\n${lineDetail(step) ?? ''}`)),
  );
  return [...groups.values()].map((group) => {
    const [first] = group as [Examples];
    const unused = columnsOf(first).filter((column) => !used.has(column));
    const rows = group.flatMap(rowsOf);
    if (unused.length > 0) {
      remarks.warnings.push(
        `Line ${line}: no step uses ${listed(unused.map(quote))}, so those values are kept in the description only.`,
      );
    }
    const notes = unused.map((column) => `${column}: ${rows.map((row) => row[column]).join(', ')}`);
    return {
      ...caseOf(first.tags, ...notes),
      name: groups.size > 1 && first.name ? `${name}: ${first.name}` : name,
      variants: rows.map((row) => Object.fromEntries(Object.entries(row).filter(([column]) => used.has(column)))),
    };
  });
}

function columnsOf({ tableHeader }: Examples): string[] {
  return tableHeader?.cells.map(({ value }) => value) ?? [];
}

function rowsOf(examples: Examples): VariantsRow[] {
  const columns = columnsOf(examples);
  // Of two columns with one name the first counts, as it does in Cucumber.
  return examples.tableBody.map(({ cells }) =>
    Object.fromEntries(columns.map((column) => [column, cells[columns.indexOf(column)]?.value ?? ''])),
  );
}
