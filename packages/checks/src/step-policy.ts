import type { Model } from '@benchchain/chain';
import { AI_TAG, quote, type Step } from '@benchchain/schema';
import { defineRule } from './rule.js';
import { canFail } from './rules/definitions.js';

export interface Offence {
  message: string;
  fix: string;
}

const THROUGH_A_POINT =
  'Write a check that reads, requests or collects a data point and gives criteria, creating the point if need be; ' +
  'until a bench binds it, the operator types the value and Benchchain judges.';

const NOT_A_CHECK = {
  ask: 'is an operator question',
  wait: 'only waits',
  serial: 'only takes a serial number',
  set: 'only sets a point',
} as const;

/** Why an assistant may not write this step. The step's shape decides, never its words. */
export function stepOffence({ kind, sentence, does }: Step): Offence | undefined {
  if (kind === 'check' && does.type in NOT_A_CHECK) {
    const what = NOT_A_CHECK[does.type as keyof typeof NOT_A_CHECK];
    return { message: `The check ${quote(sentence)} ${what}, so it judges no data point.`, fix: THROUGH_A_POINT };
  }
  if (does.type === 'ask' && (canFail(does) || does.buttons?.some(({ action }) => action === 'Pass'))) {
    return {
      message: `The ${kind} ${quote(sentence)} lets the operator give a verdict, by yes or no, a button or a judged answer.`,
      fix: `Make it an instruction with answer: confirm. For the verdict: ${THROUGH_A_POINT}`,
    };
  }
  return undefined;
}

/** Steps that an assistant wrote, that no person has reviewed, and that the policy would refuse. */
export function offendingSteps(model: Model): Step[] {
  return model.all('step').filter((step) => step.tags?.includes(AI_TAG) && stepOffence(step));
}

export const assistantStep = defineRule({
  code: 'assistant-step',
  severity: 'warning',
  *step(step) {
    const offence = step.tags?.includes(AI_TAG) && stepOffence(step);
    if (offence) yield { message: offence.message, fix: `Switch it with change_step_action. ${offence.fix}` };
  },
});
