import { blocksPath, parametersIn, resolvePoint, resolveRecordType } from '@benchchain/chain';
import { type Does, hasCriteria, hasError, quote } from '@benchchain/schema';
import { defineRule } from '../rule.js';

/** Types exist, and steps use their points the right way round, with values that fit. */
export const definitionsResolve = defineRule({
  code: 'wrong-type',
  severity: 'error',
  type: (type, { model }) => resolveRecordType(model, type).problems,
  point: (point, { model }) => resolvePoint(model, point).problems,
  step: (step, { resolver }) =>
    resolver
      .stepProblems(step)
      .map((problem) => ({ ...problem, message: `Step ${quote(step.sentence)}: ${problem.message}` })),
});

/** Whether a step can come out as failed. */
export function canFail(does: Does): boolean {
  if (does.type === 'blocks' || does.type === 'script') return true;
  if (does.type === 'serial') return Boolean(does.pattern);
  if (does.type !== 'ask') return hasCriteria(does);
  return hasCriteria(does) || does.answer === 'yes_no' || (does.buttons ?? []).some(({ action }) => action === 'Fail');
}

export const noCriterion = defineRule({
  code: 'no-criterion',
  severity: 'error',
  *step({ kind, sentence, does }, { resolver }) {
    if (kind !== 'check') return;
    const program = does.type === 'blocks' ? resolver.program(blocksPath(does.file)) : undefined;
    if (program?.checks.length === 0 && !hasError(program.findings)) {
      const message = `The check ${quote(sentence)} runs ${program.path}, which has no check block.`;
      yield { path: ['does'], message, fix: 'Add a check to the file, or make the step an action.' };
    }
    if (canFail(does)) return;
    yield {
      path: ['does'],
      message: `The check ${quote(sentence)} has no criterion, so it could never fail.`,
      fix: 'Read a data point and give min, max or expect, or make the step an action.',
    };
  },
});

export const unusedParameter = defineRule({
  code: 'unused-parameter',
  severity: 'warning',
  *step({ sentence, does }) {
    const written = JSON.stringify(does);
    for (const name of parametersIn(sentence)) {
      if (written.includes(`{${name}}`)) continue;
      yield {
        path: ['sentence'],
        message: `Step ${quote(sentence)} does not use {${name}}, so a value written there has no effect.`,
        fix: `Use "{${name}}" in does, or take it out of the sentence.`,
      };
    }
  },
});
