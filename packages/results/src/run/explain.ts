import { defineOperation, matchesSearch, page, pageText, pagingKeys } from '@benchchain/operations';
import type { StepRecord } from '@benchchain/runner';
import { type Outcome, refuse, type VariantsRow } from '@benchchain/schema';
import * as z from 'zod';
import { type Describer, describerOf, detailText, toldDetails } from './details.js';
import { openRun } from './open.js';
import { overviewOf, overviewText } from './overview.js';
import { failuresFirst, type Section, sectionsOf, wentWrong } from './sections.js';
import { clip } from './wording.js';

export interface ExplainedStep {
  text: string;
  outcome: Outcome;
  message?: string;
  /** What it read, set or asked, each with its origin. */
  did?: string[];
}

export interface ExplainedCase {
  procedure: string;
  /** A test case with its row and attempt, or the procedure's preparation or clean-up. */
  name: string;
  outcome: Outcome;
  values?: VariantsRow;
  retried?: boolean;
  /** A long test case is split, and this part goes on from the one before. */
  continued?: boolean;
  steps: ExplainedStep[];
}

const MOST_DETAILS = 4;
const STEPS_IN_A_PART = 12;

export function explainStep(step: StepRecord, describe: Describer): ExplainedStep {
  const { text, outcome, message } = step;
  const details = toldDetails(step);
  const failed = details.filter((detail) => detail.type === 'reading' && detail.passed === false);
  const shown = details.length > MOST_DETAILS ? (failed.length ? failed : details).slice(-MOST_DETAILS) : details;
  const did = shown.map((detail) => detailText(describe(detail)));
  if (shown.length < details.length) did.push(`and ${details.length - shown.length} more, in the report`);
  return { text: clip(text), outcome, message: clip(message), did: did.length ? did : undefined };
}

export function stepText({ text, outcome, message, did = [] }: ExplainedStep): string {
  // The message of a failed check says what its reading says.
  const said = message && !(outcome === 'failed' && did.some((line) => line.includes(', expected '))) ? [message] : [];
  return `  ${outcome}: ${text}${[...said, ...did].map((line) => ` | ${line}`).join('')}`;
}

interface Part {
  section: Section;
  from: number;
  steps: StepRecord[];
}

function partsOf(section: Section): Part[] {
  const parts: Part[] = [];
  for (let from = 0; from === 0 || from < section.steps.length; from += STEPS_IN_A_PART)
    parts.push({ section, from, steps: section.steps.slice(from, from + STEPS_IN_A_PART) });
  return parts;
}

function caseText({ procedure, name, outcome, values, retried, continued, steps }: ExplainedCase): string {
  const cells = Object.entries(values ?? {}).map(([column, cell]) => `${column} = ${cell}`);
  const remarks = [...cells, ...(retried ? ['tried again'] : []), ...(continued ? ['continued'] : [])];
  const heading = `${outcome.toUpperCase()} ${procedure} / ${name}${remarks.length ? ` (${remarks.join(', ')})` : ''}`;
  return [heading, ...steps.map(stepText)].join('\n');
}

export const explainRun = defineOperation({
  name: 'explain_run',
  toolset: 'runs',
  description:
    'Read a run back, by default the latest: its verdict, then each test case, failures first, with every value, its limits and who gave it.',
  effect: 'read',
  input: z.strictObject({ run_id: z.string().optional(), search: z.string().optional(), ...pagingKeys }),
  async run({ run_id, search, ...paging }, { store }) {
    const run = await openRun(store, run_id);
    const describe = describerOf(run.snapshot);
    const sections = sectionsOf(run.record).filter(({ procedure, label }) => matchesSearch(search, procedure, label));
    if (search && sections.length === 0) refuse('not-found', 'No test case of the run has those words in its name.');
    // What is in progress has no outcome yet.
    if (run.going && sections.at(-1)?.outcome === 'interrupted') sections.pop();
    const parts = failuresFirst(sections).flatMap(partsOf);
    const broken = (part: Part): boolean => !part.section.testCase?.retried && part.steps.some(wentWrong);
    const ordered = [...parts.filter(broken), ...parts.filter((part) => !broken(part))];
    const [cases, info] = page(ordered, paging, ({ section, from, steps }): ExplainedCase => {
      const { procedure, label: name, outcome, testCase } = section;
      const { values, retried } = testCase ?? {};
      const explained = steps.map((step) => explainStep(step, describe));
      return { procedure, name, outcome, values, retried, continued: from > 0 || undefined, steps: explained };
    });
    return { ...overviewOf(run), cases, ...info };
  },
  text: (run) => pageText(overviewText(run), run.cases.map(caseText), run),
});
