import type { Draft } from '@benchchain/chain';
import {
  applyChange,
  changesSince,
  defineOperation,
  type NewRequest,
  type Queue,
  type RequestKind,
} from '@benchchain/operations';
import { listed, quote, refuse, Scalar, Title } from '@benchchain/schema';
import * as z from 'zod';
import { Words } from '../coverage/proposal.js';
import { CoverageState } from '../coverage/state.js';
import { type AgentRunInput, AgentRunKind } from './input.js';
import type { AgentRunHeader } from './record.js';

const Schedule = z.strictObject({
  kind: AgentRunKind,
  /** Needed for an onboarding. For coverage it stands for all of its requirements. */
  source: Title.optional(),
  requirements: z.array(Scalar).min(1).optional(),
  /** Needed for a regression. */
  since: Scalar.optional(),
  note: Words.optional(),
});
type Schedule = z.infer<typeof Schedule>;

const LINKS: Record<AgentRunKind, string> = {
  onboarding: '/onboarding',
  coverage: '/requirements',
  regression: '/regression',
};

export const scheduleAgentRun = defineOperation({
  name: 'schedule_agent_run',
  toolset: 'coverage',
  description: 'Leave a request for an onboarding, coverage or regression run. Saving that run closes it.',
  effect: 'write',
  only: ['person'],
  input: Schedule,
  async run(input, context) {
    const { kind, source, requirements, since, note } = input;
    if (since !== undefined) await changesSince(context, since);
    const { result: request } = await applyChange(context, { operation: 'schedule_agent_run' }, (draft, { queue }) => {
      const holds = kind === 'onboarding' ? 'tests' : 'requirements';
      if (source !== undefined && draft.model.require('source', source).definition.holds !== holds)
        refuse('invalid', `The source ${quote(source)} holds no ${holds}.`);
      if (kind === 'coverage') {
        const state = new CoverageState(draft);
        if (state.requirements.size === 0)
          refuse('not-found', 'There is no requirement to cover.', 'Import requirements first.');
        for (const id of requirements ?? []) state.require(id);
      }
      const origin: NewRequest['origin'] = { label: `a scheduled ${kind}`, link: LINKS[kind] };
      return queue.add(
        { kind, task: taskOf(input), note, origin, data: { source, requirements, since } },
        context.actor.name,
      );
    });
    return { request };
  },
  text: ({ request }) => `Request ${request.id} waits for an assistant: ${request.task}`,
});

function taskOf({ kind, source, requirements, since }: Schedule): string {
  if (kind === 'onboarding') {
    const named = source ?? refuse('invalid', 'An onboarding needs the source of its tests.', 'Give source.');
    return `Bring in the tests of the source ${quote(named)}, then hand in an onboarding run with save_agent_run.`;
  }
  if (kind === 'regression') {
    const start =
      since ?? refuse('invalid', 'A regression needs the time, run or history entry to start from.', 'Give since.');
    return `Work out what to run again since ${quote(start)}, then hand in a regression run with save_agent_run.`;
  }
  const subject = requirements
    ? listed(requirements, 5)
    : source
      ? `the requirements of ${quote(source)}`
      : 'all requirements';
  return `Work out the coverage of ${subject}, then hand in a coverage run with save_agent_run.`;
}

/** Closes the scheduled requests that a run answers in full. */
export function closeScheduled(run: AgentRunHeader, input: AgentRunInput, draft: Draft, queue: Queue): string[] {
  const mapped = new Set(input.requirements?.map(({ id }) => id));
  const answered = [...queue.open()].filter(({ kind, data }) => {
    const { source, requirements, since } = (data ?? {}) as Partial<Schedule>;
    if (kind !== run.kind) return false;
    if (kind !== 'coverage') return kind === 'onboarding' ? source === input.source : since === input.since;
    const wanted =
      requirements ??
      [...new CoverageState(draft).requirements.values()]
        .filter((item) => item.source === (source ?? item.source))
        .map(({ id }) => id);
    return wanted.every((id) => mapped.has(id));
  });
  return answered.map(({ id }) => queue.close(id, `Agent run ${run.id}: ${run.verdict}`, run.by).id);
}

const sourceGone: RequestKind['warning'] = ({ data }, { model }) =>
  typeof data?.source === 'string' && !model.get('source', data.source)
    ? `The source ${quote(data.source)} was withdrawn.`
    : undefined;

export const scheduledKinds: RequestKind[] = [
  {
    name: 'onboarding',
    label: 'scheduled onboarding',
    warning: sourceGone,
    closing: ({ data }) =>
      refuse(
        'forbidden',
        `Only an onboarding run that read ${quote(data?.source)} closes this request.`,
        'Call save_agent_run, or ask the user to withdraw it.',
      ),
  },
  { name: 'coverage', label: 'scheduled coverage', warning: sourceGone },
  { name: 'regression', label: 'scheduled regression' },
];
