import { type Line, lineKind, lineText, type Procedure, quote, type TestCase } from '@benchchain/schema';
import { unique } from '../files/text.js';

const KEYWORDS = { setup: 'Given', action: 'When', check: 'Then' } as const;

/** A procedure as a feature file, and what Gherkin has no place for. */
export function writeGherkin(procedure: Procedure): { gherkin: string; notes: string[] } {
  const { name, description, tags = [], before_each = [], cases = [] } = procedure;
  const hooks = (['before_procedure', 'after_procedure'] as const).filter((phase) => procedure[phase]?.length);
  const blocks = [
    [...tagLine(tags), `Feature: ${name}`, ...indented(descriptionLines(description))],
    ...hooks.map((phase) => indented([`${phase}:`, ...stepLines(procedure[phase] ?? [])].map((line) => `# ${line}`))),
    ...(before_each.length > 0 ? [indented(['Background:', ...indented(stepLines(before_each))])] : []),
    ...cases.map((testCase) => indented(scenarioLines(testCase))),
  ];
  const notes = [
    ...hooks.map((phase) => `${phase} is written as a comment: Gherkin leaves it to a hook.`),
    ...cases
      .filter(({ after }) => after?.length)
      .map(
        (item) =>
          `The clean-up of ${quote(item.name)} is written as its last steps, which Gherkin skips after a failure.`,
      ),
  ];
  return { gherkin: `${blocks.map((lines) => lines.join('\n')).join('\n\n')}\n`, notes };
}

function scenarioLines({
  name,
  description,
  tags = [],
  covers = [],
  before = [],
  steps,
  after = [],
  variants,
}: TestCase): string[] {
  const columns = unique(variants?.flatMap(Object.keys) ?? []);
  // A row without cells is no row to Gherkin.
  const rows =
    columns.length > 0
      ? [columns, ...(variants ?? []).map((row) => columns.map((column) => row[column] ?? ''))]
      : [['row'], ...(variants ?? []).map((_, index) => [String(index + 1)])];
  return [
    ...tagLine([...tags, ...covers.map((id) => `covers:${id}`)]),
    `${variants ? 'Scenario Outline' : 'Scenario'}: ${name}`,
    ...indented([...descriptionLines(description), ...stepLines([...before, ...steps, ...after])]),
    ...(variants ? ['', ...indented(['Examples:', ...indented(tableLines(rows))])] : []),
  ];
}

function stepLines(lines: readonly Line[]): string[] {
  return lines.flatMap((line, index) => {
    const previous = lines[index - 1];
    const keyword = previous && lineKind(previous) === lineKind(line) ? 'And' : KEYWORDS[lineKind(line)];
    const doc =
      line.doc === undefined
        ? []
        : [`"""${line.doc_type ?? ''}`, ...line.doc.replaceAll('"""', '\\"\\"\\"').split(/\r?\n/), '"""'];
    return [
      `${keyword} ${lineText(line).replace(/\s+/g, ' ')}`,
      ...indented([...doc, ...tableLines(line.table ?? [])]),
    ];
  });
}

function tableLines(rows: readonly (readonly string[])[]): string[] {
  const escaped = rows.map((cells) => cells.map((cell) => cell.replace(/[\\|]/g, '\\$&').replace(/\r?\n/g, '\\n')));
  const widths = (escaped[0] ?? []).map((_, index) =>
    escaped.reduce((most, cells) => Math.max(most, cells[index]?.length ?? 0), 0),
  );
  return escaped.map((cells) => `| ${widths.map((width, index) => (cells[index] ?? '').padEnd(width)).join(' | ')} |`);
}

function tagLine(tags: readonly string[]): string[] {
  return tags.length > 0 ? [tags.map((tag) => `@${tag.replace(/[\s@]+/g, '_')}`).join(' ')] : [];
}

/** A line of a description that Gherkin would take for a step, a tag or a heading is quoted. */
function descriptionLines(description: string | undefined): string[] {
  const syntax =
    /^([@#|*]|"""|```|(Given|When|Then|And|But) |(Feature|Business Need|Ability|Rule|Background|Scenario|Example)[\w ]*:)/;
  return (description?.trim().split(/\s*\n\s*/) ?? []).map((line) => (syntax.test(line) ? `> ${line}` : line));
}

function indented(lines: readonly string[]): string[] {
  return lines.map((line) => line && `  ${line}`);
}
