import * as z from 'zod';
import { LIMITS } from './limits.js';
import { describable, listOf, Scalar, Title, wholeNumber } from './scalars.js';
import type { StepKind } from './step.js';

const LineText = z.string().max(LIMITS.sentenceLength).optional();

/** One use of a step: its kind as the only key, and its sentence with the values written in. */
export const Line = z
  .strictObject({
    setup: LineText,
    action: LineText,
    check: LineText,
    /** A data table or a longer text that goes with the sentence. An operator step shows it below its prompt. */
    table: z.array(z.array(Scalar)).optional(),
    doc: z.string().optional(),
    doc_type: z.string().optional(),
  })
  .refine(
    (line) =>
      Number(line.setup !== undefined) + Number(line.action !== undefined) + Number(line.check !== undefined) === 1,
    'must have exactly one of the keys setup, action and check',
  );
export type Line = z.infer<typeof Line>;

export function lineKind(line: Line): StepKind {
  return line.check !== undefined ? 'check' : line.action !== undefined ? 'action' : 'setup';
}

export function lineText(line: Line): string {
  return line.check ?? line.action ?? line.setup ?? '';
}

/** A line with another kind or sentence, and the same table and doc. */
export function withSentence({ setup: _, action: __, check: ___, ...rest }: Line, kind: StepKind, text: string): Line {
  return { [kind]: text, ...rest };
}

/** A line's doc and table as text, which may hold `<columns>`. Undefined where it has neither. */
export function lineDetail({ table, doc, doc_type }: Line): string | undefined {
  if (table === undefined && doc === undefined) return undefined;
  const rows = table?.map((cells) => `| ${cells.join(' | ')} |`) ?? [];
  return [...(doc_type ? [`(${doc_type})`] : []), ...(doc === undefined ? [] : [doc]), ...rows].join('\n');
}

export const Lines = listOf(Line.meta({ brief: '{setup|action|check: sentence}' }));

export const VariantsRow = z.record(z.string(), Scalar);
export type VariantsRow = z.infer<typeof VariantsRow>;

/** Where an imported definition came from. */
export const Provenance = z.strictObject({
  source: z.string(),
  id: Scalar.optional(),
  line: wholeNumber(1).optional(),
  /** Tells the next import whether the file, or the definition here, has changed since. */
  revision: z.string().optional(),
});
export type Provenance = z.infer<typeof Provenance>;

export const TestCase = z.strictObject({
  name: Title,
  ...describable,
  covers: listOf(Scalar).optional().describe('Requirement ids'),
  from: Provenance.optional().meta({ brief: '{source, id, line}' }),
  retries: wholeNumber(0, LIMITS.retries).optional(),
  before: Lines.optional(),
  steps: Lines,
  after: Lines.optional(),
  variants: listOf(VariantsRow.meta({ brief: 'Values for each <column> of the steps' })).optional(),
  sensitive: listOf(z.string()).optional().describe('Columns to redact'),
});
export type TestCase = z.infer<typeof TestCase>;

export const Procedure = z.strictObject({
  name: Title,
  ...describable,
  from: Provenance.optional().meta({ brief: '{source, id}' }),
  before_procedure: Lines.optional(),
  before_each: Lines.optional(),
  after_procedure: Lines.optional(),
  cases: listOf(TestCase).optional(),
});
export type Procedure = z.infer<typeof Procedure>;

export const PROCEDURE_PHASES = ['before_procedure', 'before_each', 'after_procedure'] as const;
export const CASE_PHASES = ['before', 'steps', 'after'] as const;

/** The list of a procedure or a case in which a line stands. */
export type Phase = (typeof PROCEDURE_PHASES)[number] | (typeof CASE_PHASES)[number];
