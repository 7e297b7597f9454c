import type { RunRecord, StepRecord } from '@benchchain/runner';
import { formatQuantity, plural, type VariantsRow } from '@benchchain/schema';
import { numbersIn, rounded } from '../run/numbers.js';
import type { Section } from '../run/sections.js';
import { cautionsOf, percent } from '../run/wording.js';
import { failedReading } from './causes.js';
import type { Surroundings } from './timeline.js';

export interface Evidence {
  record: RunRecord;
  step: StepRecord | undefined;
  /** The last attempt at each row of the test case. */
  rows: readonly Section[];
  around: Surroundings | undefined;
  changes: number;
  staleToday: boolean;
}

/** A miss within this share of the limits' width is marginal. */
const MARGINAL = 0.05;

function* missHints(step: StepRecord | undefined): Generator<string> {
  const reading = step && failedReading(step);
  for (const { value, low, high } of numbersIn(reading?.value, reading?.bounds)) {
    const [side, miss] =
      high !== undefined && value > high ? ['above', value - high] : ['below', (low ?? value) - value];
    if (miss <= 0) continue;
    const share = low !== undefined && high !== undefined && high > low ? miss / (high - low) : undefined;
    const relative =
      share === undefined ? '' : `, ${percent(share)} of the limits' width${share <= MARGINAL ? ', so marginal' : ''}`;
    yield `The value is ${formatQuantity(Number(rounded(miss, 4)), reading?.unit)} ${side} its limit${relative}.`;
    if (low !== undefined && low > 0 && Math.abs(value) < low / 50)
      yield 'It is close to zero: look for missing power or an open contact.';
    return;
  }
}

/** The cells that every failing row has and no passing row has. */
function* rowHints(rows: readonly Section[]): Generator<string> {
  const values = (outcome: string): VariantsRow[] =>
    rows.filter((row) => row.outcome === outcome).map(({ testCase }) => testCase?.values ?? {});
  const [failing, passing] = [values('failed'), values('passed')];
  if (rows.length > 1 && failing.length === rows.length)
    yield `All ${rows.length} rows fail, so it does not depend on their values.`;
  if (!failing[0] || passing.length === 0) return;
  const telling = Object.entries(failing[0]).filter(
    ([column, cell]) => failing.every((row) => row[column] === cell) && passing.every((row) => row[column] !== cell),
  );
  const cells = telling.map(([column, cell]) => `${column} = ${cell}`).join(', ');
  yield `${failing.length} of ${plural(rows.length, 'row')} failed${cells && `: only with ${cells}`}.`;
}

function* historyHints({ around, changes, staleToday }: Evidence): Generator<string> {
  if (staleToday) yield 'The test case has been changed since this run.';
  if (!around) return;
  const { result, nearby, lastPass, flaky, unitsInARow } = around;
  if (!lastPass) yield 'It had never passed on this bench before.';
  else if (changes === 0) yield 'Nothing in its definitions or bindings has changed since it last passed.';
  if (flaky) yield 'It is flaky: the same unit both passes and fails with the same definition.';
  if (unitsInARow > 1) yield `${unitsInARow} different units failed it in a row.`;
  const retest = nearby.find(
    ({ serial, outcome, run_id }) =>
      serial !== null && serial === result.serial && outcome === 'passed' && run_id > result.run_id,
  );
  if (retest) yield `The same unit passed it later, in run ${retest.run_id}.`;
}

/** Short conclusions that rules can draw from the evidence. */
export function hintsOf(evidence: Evidence): string[] {
  return [
    ...missHints(evidence.step),
    ...rowHints(evidence.rows),
    ...historyHints(evidence),
    ...cautionsOf(evidence.record),
  ];
}
