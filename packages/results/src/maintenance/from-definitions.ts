import { codePathOf, type Draft, stepsUsedBy, subjectKey } from '@benchchain/chain';
import { Checker } from '@benchchain/checks';
import { listUnreviewed } from '@benchchain/marking';
import { APPROVALS_FILE, approvalState, type Context, parseApprovals, queueOf } from '@benchchain/operations';
import { plural, type Step } from '@benchchain/schema';
import { clip } from '../run/wording.js';
import type { MaintenanceFinding } from './finding.js';

/** What the definitions say of each step. A step that more lines use weighs more. */
export function* definitionFindings(draft: Draft, context: Context): Generator<MaintenanceFinding> {
  const { model } = draft;
  const uses = new Map<Step, number>();
  for (const procedure of model.all('procedure'))
    for (const [step, lines] of stepsUsedBy(model, procedure)) uses.set(step, (uses.get(step) ?? 0) + lines.length);
  const unreviewed = new Set(listUnreviewed(draft).map(({ subject }) => subjectKey(subject)));
  const approvals = parseApprovals(draft.readFile(APPROVALS_FILE));
  const requests = [...queueOf(context).open()];
  const checker = new Checker(model, { rules: context.rules });
  for (const entry of model.entries('step')) {
    const { sentence, does } = entry.definition;
    const weight = uses.get(entry.definition) ?? 0;
    const about = { step: sentence, weight };
    const used = `${plural(weight, 'line uses', 'lines use')} it.`;
    checker.definition(entry);
    const fault = checker.reports.splice(0).find(({ severity }) => severity === 'error');
    if (fault) yield { ...about, concern: 'faulty', detail: `${fault.message} ${used}`, action: fault.fix };
    const path = codePathOf(does);
    const code = path && model.document(path);
    const approval = code ? approvalState(approvals, code.path, code.text) : 'approved';
    if (approval !== 'approved') {
      const detail = `${path} ${approval === 'changed' ? 'has changed since it was approved' : 'is not approved'}. ${used}`;
      yield { ...about, concern: 'unapproved', detail, action: 'A person approves it with `benchchain approve`.' };
    }
    for (const { id, task, about: subject } of requests) {
      if (subject?.kind === 'step' && subject.name === sentence)
        yield {
          ...about,
          concern: 'requested',
          detail: `Request ${id} is open: ${clip(task)}`,
          action: 'Carry it out; open_requests has it.',
        };
    }
    if (unreviewed.has(subjectKey({ kind: 'step', name: sentence })))
      yield {
        ...about,
        concern: 'unreviewed',
        detail: `An assistant changed it. ${used}`,
        action: 'A person reads it in `benchchain review`.',
      };
    if (weight === 0)
      yield {
        ...about,
        concern: 'unused',
        detail: 'No line uses it.',
        action: 'Use it, or remove it with delete_step.',
      };
  }
}
