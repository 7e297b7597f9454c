import {
  countRows,
  type Model,
  resolveProcedure,
  resolverFor,
  selectCases,
  takeSnapshot,
  usesParts,
} from '@benchchain/chain';
import { checkProcedures } from '@benchchain/checks';
import {
  type Bench,
  type Finding,
  formatFinding,
  isSimulated,
  listed,
  type Mode,
  plural,
  quote,
  refuse,
  refuseAll,
} from '@benchchain/schema';
import type { Context, RunPlan } from '../workbench.js';
import type { RunRequest } from './request.js';

const MOST_LISTED = 15;

/** Selects, resolves and checks. Refuses a run that could not mean what it seems to. */
export function planRun(model: Model, request: RunRequest, context: Context): RunPlan {
  const entry = request.bench === undefined ? undefined : model.require('bench', request.bench);
  const benchEntry = request.dry ? undefined : entry;
  const bench = benchEntry?.definition;
  const mode = modeOf(request, bench);
  requireAllowed(mode, request, context);
  // Unless procedures are named, a file that does not load may hold cases that were meant to run.
  if (!request.procedures && !request.cases)
    refuseErrors(model.brokenDocuments().flatMap(({ role, findings }) => (role === 'procedure' ? findings : [])));

  const selected = selectCases(model, request);
  if (selected.length === 0)
    refuse('invalid', 'Nothing would be checked: no test case is selected.', 'Name cases or tags that exist.');
  const resolver = resolverFor(model, request.part);
  const procedures = selected.map(({ procedure, cases }) => {
    const chosen = new Set(cases);
    return resolveProcedure(resolver, procedure, (testCase) => chosen.has(testCase));
  });
  const snapshot = takeSnapshot(model, procedures, { bench, parts: resolver.parts });
  // Where no limits come from a part, its number is only a label.
  if (request.part !== undefined && snapshot.steps.some((step) => usesParts(model, step)))
    model.require('part', request.part);
  refuseErrors(checkProcedures(model, procedures, { rules: context.rules, part: request.part, bench: benchEntry }));

  if (snapshot.parts.length > 1) {
    refuse(
      'invalid',
      'Limits come from a part, and the run names none.',
      `Name one of ${listed(snapshot.parts.map(({ name }) => name))}.`,
    );
  }
  const narrowed = request.tags !== undefined && !request.procedures && selected.length < model.count('procedure');
  const partial = narrowed || selected.some(({ procedure, cases }) => cases.length < (procedure.cases?.length ?? 0));
  const total = procedures.reduce((sum, procedure) => sum + countRows(procedure), 0);
  return { request, mode, model, procedures, bench, snapshot, total, partial };
}

export function modeOf({ dry }: RunRequest, bench: Bench | undefined): Mode {
  return dry ? 'dry' : bench && isSimulated(bench) ? 'simulated' : 'real';
}

function requireAllowed(mode: Mode, request: RunRequest, { actor }: Context): void {
  if (mode !== 'real' && request.require_real)
    refuse('forbidden', `A real run is required, and this one would be ${mode}.`);
  if (mode !== 'real') return;
  if (actor.kind === 'assistant') {
    const bench = request.bench === undefined ? 'A run without a bench' : `The bench ${quote(request.bench)}`;
    refuse(
      'forbidden',
      `${bench} is real, and only a person starts a real run.`,
      'Use a dry run or a simulated bench.',
    );
  }
  if (request.answered_by === 'assistant') refuse('forbidden', "A real run's prompts go to the operator.");
  if (request.allow_remote_answers && actor.kind !== 'person')
    refuse('forbidden', 'Only a person may allow remote answers.');
}

function refuseErrors(findings: readonly Finding[]): void {
  const errors = findings.filter(({ severity }) => severity === 'error');
  if (errors.length === 0) return;
  const messages = [
    `The run was refused: ${plural(errors.length, 'error')} must be mended first.`,
    ...errors.slice(0, MOST_LISTED).map(formatFinding),
  ];
  refuseAll(messages.map((message) => ({ code: 'findings', message })));
}
