import {
  type Line,
  lineDetail,
  lineKind,
  lineText,
  quote,
  refuse,
  type Step,
  type TestCase,
  type VariantsRow,
  withSentence,
} from '@benchchain/schema';
import { describeSubject } from '../../edit/change.js';
import type { Draft } from '../../edit/draft.js';
import { rewriteLines } from '../../edit/lines.js';
import { columnsIn, fillColumns } from '../../sentences/columns.js';
import { Matcher } from '../../sentences/matcher.js';
import { normalise } from '../../sentences/template.js';
import { type LinePlace, textsOf } from '../../uses.js';
import { holderOf } from '../places.js';

export interface LineRewrite {
  /** The lines to be rewritten, and those that share a variants table that is. */
  touched: LinePlace[];
  apply(draft: Draft): void;
}

/** Plans for each line to read as `reword` says in every row: by its own text where it can, or else by its cells. */
export function planRewording(places: readonly LinePlace[], reword: (text: string) => string): LineRewrite {
  const texts = new Map<Line, string>();
  const tables = new Map<TestCase, VariantsRow[]>();
  const touched = new Map(places.map((place) => [place.line, place]));
  for (const place of places) {
    const { testCase, line } = place;
    const text = reword(lineText(line));
    texts.set(line, text);
    const rows = place.phase === 'steps' && text.includes('<') ? testCase?.variants : undefined;
    if (!testCase || !rows) continue;
    const wanted = textsOf(place).map(reword);
    if (rows.every((row, index) => fillColumns(text, row) === wanted[index])) continue;
    const solve = cellSolver(text, place);
    const table = tables.get(testCase) ?? rows;
    tables.set(
      testCase,
      table.map((row, index) => solve(row, wanted[index] as string)),
    );
    for (const [index, other] of testCase.steps.entries()) {
      if (`${lineText(other)}${lineDetail(other)}`.includes('<')) touched.set(other, { ...place, index, line: other });
    }
  }
  const rewritten = ({ line }: LinePlace): Line => {
    const text = texts.get(line) as string;
    return text === lineText(line) ? line : withSentence(line, lineKind(line), text);
  };
  return { touched: [...touched.values()], apply: (draft) => rewriteLines(draft, places, rewritten, tables) };
}

/** Finds the cells with which a line comes to a wanted text, by matching the text against the line. */
function cellSolver(line: string, place: LinePlace): (row: VariantsRow, wanted: string) => VariantsRow {
  const columns = columnsIn(line);
  const sentence = fillColumns(line, Object.fromEntries(columns.map((column) => [column, '{cell}'])));
  const matcher = new Matcher([{ sentence } as Step]);
  return (row, wanted) => {
    if (normalise(fillColumns(line, row)) === normalise(wanted)) return row;
    const kept = (cells: string[]): number => cells.filter((cell, index) => cell === row[columns[index] ?? '']).length;
    const [cells] = matcher
      .match(wanted)
      .map(({ values }) => values)
      .sort((a, b) => kept(b) - kept(a));
    if (cells) return { ...row, ...Object.fromEntries(columns.map((column, index) => [column, cells[index] ?? ''])) };
    const message = `In the ${describeSubject(holderOf(place))}, no cells make ${quote(line)} read ${quote(wanted)}.`;
    return refuse('conflict', message, 'Write that line out, or give its column the whole sentence.');
  };
}
