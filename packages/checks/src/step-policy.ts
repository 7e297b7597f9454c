import { blocksPath, type Model, resolverFor } from '@benchchain/chain';
import { AI_TAG, listed, quote, type Step } from '@benchchain/schema';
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

/** Why an assistant may not write this block file, or a step that runs it. */
export function blocksOffence(model: Model, path: string): Offence | undefined {
  const lines = new Set(resolverFor(model).program(path)?.operatorVerdicts.map(String));
  if (lines.size === 0) return undefined;
  return {
    message: `At line ${listed(lines)} of ${path} the operator gives a verdict, by yes or no or an answer that decides a check or a timeout.`,
    fix: 'Let the check judge a data point, creating the point if need be; until a bench binds it, the operator types the value.',
  };
}

/** Why an assistant may not write this step. Its shape decides, never its words. Given the model, its blocks count. */
export function stepOffence({ kind, sentence, does }: Step, model?: Model): Offence | undefined {
  if (does.type === 'blocks') return model && blocksOffence(model, blocksPath(does.file));
  if (does.type === 'script') {
    const fix = 'Write it as blocks (see list_blocks). If no block fits, say which one is missing.';
    return { message: `${quote(sentence)} runs a script, and only a person writes such a step.`, fix };
  }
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
  return model.all('step').filter((step) => taggedOffence(step, model));
}

/** A script step has the tag only where an assistant reworded or described what a person wrote. */
function taggedOffence(step: Step, model: Model): Offence | undefined {
  return step.tags?.includes(AI_TAG) && step.does.type !== 'script' ? stepOffence(step, model) : undefined;
}

export const assistantStep = defineRule({
  code: 'assistant-step',
  severity: 'warning',
  *step(step, { model }) {
    const offence = taggedOffence(step, model);
    if (offence) yield { message: offence.message, fix: `Switch it with change_step_action. ${offence.fix}` };
  },
});
