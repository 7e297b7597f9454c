import { applyChange, type Context, defineOperation } from '@benchchain/operations';
import { formatReason, isoTime, isRefusal, listed, plural, type Reason, refuse } from '@benchchain/schema';
import { regressionSelector } from '../regression/select.js';
import { planCoverage } from './coverage.js';
import { AgentRunInput, AgentRunInputAgain, KEYS_BY_KIND } from './input.js';
import { planOnboarding } from './onboarding.js';
import { type AgentRunHeader, nextAgentRunId, writeAgentRun } from './record.js';
import { planRegression } from './regression.js';
import { closeScheduled } from './schedule.js';

export interface SavedAgentRun extends AgentRunHeader {
  notes: string[];
  /** The scheduled requests that it closed. */
  closed: string[];
}

/** Saving and validating are this one plan, so a run that validates is one that goes in. */
async function handIn(input: AgentRunInput, context: Context, preview: boolean): Promise<SavedAgentRun> {
  const { kind, summary } = input;
  const select = kind === 'regression' ? await regressionSelector(context, input) : undefined;
  const { result } = await applyChange(context, { operation: 'save_agent_run', preview }, (draft, planning) => {
    const foreign = Object.values(KEYS_BY_KIND)
      .flat()
      .filter((key) => input[key] !== undefined && !KEYS_BY_KIND[kind].includes(key));
    if (foreign.length > 0)
      planning.attempt(() =>
        refuse(
          'invalid',
          `A run of kind ${kind} takes no ${listed(foreign)}.`,
          `It takes ${listed(KEYS_BY_KIND[kind])}.`,
        ),
      );
    const at = isoTime(context.clock);
    const id = nextAgentRunId(draft, kind, at);
    const {
      entries,
      notes,
      sources: names,
      ...body
    } = select
      ? planRegression(draft, input, select(draft), planning)
      : kind === 'coverage'
        ? planCoverage(draft, input, { id, at }, planning)
        : planOnboarding(draft, input, planning);
    const sources = names
      .flatMap((name) => draft.model.get('source', name) ?? [])
      .map(({ name, holds, location }) => ({ name, holds, location }));
    const header: AgentRunHeader = { id, kind, at, by: context.actor.name, ...body, summary, sources };
    writeAgentRun(draft, header, entries);
    return { ...header, notes, closed: closeScheduled(header, input, draft, planning.queue) };
  });
  return result;
}

export const saveAgentRun = defineOperation({
  name: 'save_agent_run',
  toolset: 'coverage',
  description:
    'Hand in an onboarding, coverage or regression run, whole or not at all. A regression takes since or changes.',
  effect: 'write',
  input: AgentRunInput,
  run: (input, context) => handIn(input, context, false),
  text: ({ id, verdict, notes, closed }) =>
    [`Saved agent run ${id}. ${verdict}`, ...notes, ...(closed.length > 0 ? [`Closed ${listed(closed)}.`] : [])].join(
      '\n',
    ),
});

export const validateAgentRun = defineOperation({
  name: 'validate_agent_run',
  toolset: 'coverage',
  description: 'Run the checks of save_agent_run on the same arguments, and write nothing.',
  effect: 'read',
  input: AgentRunInputAgain,
  async run(input, context): Promise<{ valid: boolean; verdict?: string; reasons: Reason[] }> {
    try {
      return { valid: true, verdict: (await handIn(input, context, true)).verdict, reasons: [] };
    } catch (error) {
      if (!isRefusal(error)) throw error;
      return { valid: false, reasons: [...error.reasons] };
    }
  },
  text: ({ valid, verdict, reasons }) =>
    valid
      ? `It would be taken. ${verdict}`
      : [`It would be refused, for ${plural(reasons.length, 'reason')}:`, ...reasons.map(formatReason)].join('\n'),
});
