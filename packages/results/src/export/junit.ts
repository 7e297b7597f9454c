import { summaryOf } from '@benchchain/runner';
import { isSound, type Outcome, plural } from '@benchchain/schema';
import { type Markup, markup } from '../report/markup.js';
import { type Describer, describerOf, detailText } from '../run/details.js';
import type { ShownRun } from '../run/open.js';
import { notesOf } from '../run/overview.js';
import { type Section, sectionsOf, wentWrong } from '../run/sections.js';

interface Test {
  name: string;
  outcome: Outcome;
  ms: number;
  message: string;
  log: string;
  /** The attempts before the one that counts. */
  earlier: Test[];
}

type Element = 'failure' | 'error' | 'skipped';

/** A test case that judged nothing is skipped, since JUnit would otherwise show it as passed. */
function elementOf(outcome: Outcome): Element | undefined {
  if (outcome === 'passed') return undefined;
  return outcome === 'failed' ? 'failure' : wentWrong({ outcome }) ? 'error' : 'skipped';
}

function testOf({ label, outcome, testCase, steps }: Section, describe: Describer): Test {
  const wrong = steps.find(wentWrong);
  const lines = steps.map(({ outcome, text, message, details }) =>
    [`${outcome}: ${text}`, ...(message ? [message] : []), ...details.map((item) => detailText(describe(item)))].join(
      '\n  ',
    ),
  );
  return {
    name: testCase ? `${testCase.name}${testCase.row ? ` [row ${testCase.row}]` : ''}` : label,
    outcome,
    ms: steps.reduce((total, { ms }) => total + ms, 0),
    message: wrong
      ? `${wrong.text}: ${wrong.message ?? outcome}`
      : outcome === 'done'
        ? 'Nothing was judged.'
        : outcome,
    log: lines.join('\n'),
    earlier: [],
  };
}

function testsByProcedure({ record, snapshot }: ShownRun): Map<string, Test[]> {
  const describe = describerOf(snapshot);
  const tests = new Map(record.procedures.map(({ name }): [string, Test[]] => [name, []]));
  const earlier: Test[] = [];
  for (const section of sectionsOf(record)) {
    if (section.testCase?.retried) earlier.push(testOf(section, describe));
    else if (section.testCase || !isSound(section.outcome))
      tests.get(section.procedure)?.push({ ...testOf(section, describe), earlier: earlier.splice(0) });
  }
  return tests;
}

/** What went wrong outside any step, as a test of its own, so that no reader shows the run as green. */
function runTests(run: ShownRun, notes: string[], tests: Test[]): Test[] {
  const { record, problem } = run;
  const outside =
    problem || !record.finished_at || record.incidents.length > 0 || record.safe_state?.confirmed === false;
  if (!outside && (record.outcome === 'passed' || tests.some(wentWrong))) return [];
  const message = outside ? notes.join(' ') : 'Nothing was judged.';
  return [{ name: 'The run as a whole', outcome: 'error', ms: 0, message, log: '', earlier: [] }];
}

const seconds = (tests: readonly Test[]): string => (tests.reduce((sum, { ms }) => sum + ms, 0) / 1000).toFixed(3);

const count = (tests: readonly Test[], element: Element): number =>
  tests.filter(({ outcome }) => elementOf(outcome) === element).length;

function testcase(test: Test, classname: string): Markup {
  const { name, outcome, message, log, earlier } = test;
  const element = elementOf(outcome);
  const attempts = earlier.map((attempt) => {
    const tag = `${isSound(outcome) ? 'flaky' : 'rerun'}${attempt.outcome === 'failed' ? 'Failure' : 'Error'}`;
    return markup`<${tag} type="${attempt.outcome}" message="${attempt.message}"/>`;
  });
  return markup`    <testcase name="${name}" classname="${classname}" time="${seconds([test])}">${element && markup`<${element} type="${outcome}" message="${message}">${message}</${element}>`}${attempts}${log && markup`<system-out>${log}</system-out>`}</testcase>\n`;
}

export function renderJunit(run: ShownRun): string {
  const summary = summaryOf(run.record);
  const { id, mode, outcome, partial, serial, bench, part, release, operator, labels, started_at, station } = summary;
  const notes = notesOf(run, summary.notes);
  const suites = [...testsByProcedure(run)];
  const own = runTests(
    run,
    notes,
    suites.flatMap(([, tests]) => tests),
  );
  if (own.length > 0) suites.push(['Run', own]);
  const all = suites.flatMap(([, tests]) => tests);
  const properties = Object.entries({ run_id: id, mode, outcome, partial, serial, bench, part, release, operator })
    .concat(Object.entries(labels ?? {}).map(([key, value]) => [`label.${key}`, value]))
    .map(([name, value]) => value !== undefined && markup`<property name="${name}" value="${String(value)}"/>`);
  const suffix = mode === 'real' ? '' : ` (${mode} run)`;
  const rendered = suites.map(
    ([
      name,
      tests,
    ]) => markup`  <testsuite name="${name + suffix}" tests="${tests.length}" failures="${count(tests, 'failure')}" errors="${count(tests, 'error')}" skipped="${count(tests, 'skipped')}" time="${seconds(tests)}" timestamp="${started_at}"${station && markup` hostname="${station}"`}>
    <properties>${properties}</properties>
${tests.map((test) => testcase(test, name))}  </testsuite>\n`,
  );
  return markup`<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="${id}${suffix}: ${plural(summary.total, 'test case run')}" tests="${all.length}" failures="${count(all, 'failure')}" errors="${count(all, 'error')}" time="${seconds(all)}">
${rendered}</testsuites>
`.text;
}
