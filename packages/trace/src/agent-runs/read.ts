import { defineOperation, page, pageText, pagingKeys } from '@benchchain/operations';
import { plural, quote, refuse } from '@benchchain/schema';
import * as z from 'zod';
import { describeProposal } from '../coverage/proposal.js';
import { AgentRunKind } from './input.js';
import { type AgentRunEntry, type AgentRunHeader, agentRunIds, loadAgentRun } from './record.js';

export const listAgentRuns = defineOperation({
  name: 'list_agent_runs',
  toolset: 'coverage',
  description: 'Agent runs, newest first.',
  effect: 'read',
  input: z.strictObject({ kind: AgentRunKind.optional(), ...pagingKeys }),
  async run({ kind, ...paging }, { store: { files } }) {
    const [runs, info] = page(agentRunIds(files, kind), paging, (id) => loadAgentRun(files, id).header);
    return { runs, ...info };
  },
  text: ({ runs, ...info }) => pageText(`${plural(info.total, 'agent run')}.`, runs.map(headerText), info),
});

export const readAgentRun = defineOperation({
  name: 'read_agent_run',
  toolset: 'coverage',
  description: 'An agent run as it was handed in; by default the latest.',
  effect: 'read',
  input: z.strictObject({ id: z.string().optional(), ...pagingKeys }),
  async run({ id, ...paging }, { store: { files } }) {
    const run = loadAgentRun(
      files,
      id ?? agentRunIds(files)[0] ?? refuse('not-found', 'There is no agent run yet.', 'save_agent_run hands one in.'),
    );
    const [entries, info] = page(run.entries, paging);
    return { ...run.header, entries, ...info };
  },
  text: (run) => pageText(headerText(run), run.entries.flatMap(entryText), run),
});

function headerText({ id, by, verdict, summary, sources, since, suite }: AgentRunHeader): string {
  const read = sources.map(({ name, location }) => `Read ${quote(name)}${location ? ` at ${location}` : ''}.`);
  return [
    `${id}, by ${by}: ${verdict}`,
    ...read,
    since && `Since ${since}.`,
    suite && `Suite ${quote(suite)}.`,
    summary,
  ]
    .filter(Boolean)
    .join(' ');
}

function entryText(entry: AgentRunEntry): string[] {
  if (entry.type === 'test')
    return [
      `${entry.id}: ${entry.skipped ? `skipped: ${entry.skipped}` : `${quote(entry.name)} in ${quote(entry.procedure)}`}`,
    ];
  if (entry.type === 'case')
    return [`${entry.left_out ? 'left out: ' : ''}${entry.path.join(' → ')}${entry.why ? ` (${entry.why})` : ''}`];
  return [
    `${entry.id}: ${[entry.title, entry.text].filter(Boolean).join(': ')}`,
    ...entry.checkpoints.flatMap(({ text, covered_by, proposals }) => [
      `  ${text}`,
      ...covered_by.map(
        ({ procedure, name, check }) => `    covered by ${quote(check)} of ${quote(name)} in ${quote(procedure)}`,
      ),
      ...proposals.map((proposal) => `    proposal ${proposal.id}: ${describeProposal(proposal)}: ${proposal.why}`),
    ]),
  ];
}
