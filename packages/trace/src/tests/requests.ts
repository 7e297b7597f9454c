import type { Context, Planning } from '@benchchain/operations';
import { quote } from '@benchchain/schema';
import { shortened } from '../files/text.js';
import type { StepPlan } from './step-plan.js';

export const AUTOMATE_STEP = 'automate_step';
export const DEFINE_CHECK = 'define_check';

/** Asks for each new operator step to be put on a data point, and for each undefined check to be written. Gives how many. */
export function queueRequests(steps: StepPlan, source: string, { queue, actor }: Context & Planning): number {
  const origin = { label: `the import of ${quote(source)}`, link: '/onboarding' };
  for (const { kind, sentence } of steps.created) {
    const task = `Put the imported ${kind} ${quote(sentence)} on a data point with change_step_action, or say why it must stay with the operator.`;
    queue.add({ kind: AUTOMATE_STEP, task, origin, about: { kind: 'step', name: sentence } }, actor.name);
  }
  if (steps.undefinedChecks.size === 0) return steps.created.length;
  const waiting = new Set(Array.from(queue.open(), ({ task }) => task));
  const tasks = Array.from(
    steps.undefinedChecks,
    (text) => `Create a check on a data point for the imported line "${shortened(text, 1_800)}".`,
  );
  const fresh = tasks.filter((task) => !waiting.has(task));
  for (const task of fresh) queue.add({ kind: DEFINE_CHECK, task, origin }, actor.name);
  return steps.created.length + fresh.length;
}
