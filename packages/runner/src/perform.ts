import { type Action, type ActionOf, matchesPattern } from '@benchchain/chain';
import { quote } from '@benchchain/schema';
import { runBlocks } from './blocks/interpret.js';
import { runScript } from './blocks/script.js';
import type { Judging } from './blocks/session.js';
import { DONE, measure, noEvidence, PASSED, splitOccurrences, type Verdict } from './measure.js';
import type { Demand } from './point-server.js';
import { roundMs, type StepScope } from './step-scope.js';

/** Carries one action out. It throws where the bench or the test breaks. */
export function perform(action: Action, step: StepScope, judging: Judging): Promise<Verdict> {
  switch (action.type) {
    case 'set':
      return step.set(action.point, action.value).then(() => DONE);
    case 'read':
    case 'request':
      return read(action, step);
    case 'collect':
      return collect(action, step);
    case 'ask':
      return ask(action, step);
    case 'serial':
      return identify(action, step);
    case 'wait':
      return step.sleep(action.ms).then(() => DONE);
    case 'blocks':
      return runBlocks(action, step, judging);
    case 'script':
      return runScript(action, step, judging);
  }
}

async function read(action: ActionOf<'read' | 'request'>, step: StepScope): Promise<Verdict> {
  const { point, bounds, polling } = action;
  const measurand = { name: point.name, type: point.type, bounds };
  // A server is not told the limits, so that it cannot serve to suit them.
  const demand: Demand =
    action.type === 'read'
      ? { type: 'read', point, text: action.text }
      : { type: 'request', point, parameters: action.parameters };
  if (!polling) return step.record(measurand, await step.serve(demand));

  const { clock, mode } = step.run;
  const deadline = clock.now() + polling.withinMs;
  for (;;) {
    const served = await step.serve(demand);
    const left = deadline - clock.now();
    // Someone who types the value is asked once.
    if (left <= 0 || served.answer || measure(measurand, served, mode, 0).verdict.outcome !== 'failed') {
      const verdict = step.record(measurand, served);
      return verdict.outcome === 'failed'
        ? { ...verdict, message: `After ${polling.withinMs} ms, ${verdict.message}` }
        : verdict;
    }
    step.record({ ...measurand, bounds: undefined }, served);
    await step.sleep(Math.min(polling.everyMs, left));
  }
}

/** The window opens at the start of the action before, and closes `forMs` after the last action or wait ended. */
async function collect({ point, forMs, bounds }: ActionOf<'collect'>, step: StepScope): Promise<Verdict> {
  const { run } = step;
  if (!run.listening.has(point.name)) await step.listen(point);
  const opened = run.listening.get(point.name) as number;
  const windowMs = roundMs(Math.max(0, run.actedAt - opened) + forMs);
  const { served, moments } = splitOccurrences(await step.serve({ type: 'collect', point, windowMs }), windowMs);
  return step.record({ name: point.name, type: { type: 'list', of: point.type }, bounds }, served, moments);
}

async function ask({ prompt, bounds }: ActionOf<'ask'>, step: StepScope): Promise<Verdict> {
  const served = await step.serve({ type: 'ask', prompt });
  const { action, button } = served.answer ?? {};
  const given = prompt.input && (served.value !== undefined || served.overload || (bounds && action !== 'Fail'));
  const verdict =
    prompt.input && given ? step.record({ name: step.context.text, type: prompt.input.type, bounds }, served) : DONE;
  if (verdict.outcome === 'error' || verdict.outcome === 'failed' || (action !== 'Pass' && action !== 'Fail'))
    return verdict;
  const unusable = noEvidence(served, step.run.mode);
  if (unusable) return { outcome: 'error', message: `The answer ${quote(button)} ${unusable}` };
  return action === 'Pass' ? PASSED : { outcome: 'failed', message: `${served.by} answered ${quote(button)}.` };
}

async function identify(action: ActionOf<'serial'>, step: StepScope): Promise<Verdict> {
  const { value, origin, by } = await step.serve(action);
  if (typeof value !== 'string' || value === '') return { outcome: 'error', message: 'No serial number was given.' };
  if (action.pattern && !matchesPattern(action.pattern, value)) {
    return { outcome: 'error', message: `The serial number ${quote(value)} does not match /${action.pattern}/.` };
  }
  step.run.emit({ type: 'serial', serial: value, origin, by });
  // Knowing which unit this is judges nothing about it.
  return DONE;
}
