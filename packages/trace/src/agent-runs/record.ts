import { type Draft, type FileReader, textOf } from '@benchchain/chain';
import { isRecord, quote, refuse, type Source } from '@benchchain/schema';
import type { Checkpoint } from '../coverage/records.js';
import { parseList, recordsText } from '../files/records.js';
import type { ReachedCase } from '../regression/reach.js';
import type { AgentRunKind, OnboardedTest } from './input.js';

const FOLDER = 'agent-runs';
const ID = /^\d{8}-\d{6}-\d{3}-(onboarding|coverage|regression)(-\d+)?$/;

export interface AgentRunHeader {
  id: string;
  kind: AgentRunKind;
  at: string;
  by: string;
  /** What it came to, in counts. */
  verdict: string;
  summary?: string;
  /** As they were at the time. */
  sources: Pick<Source, 'name' | 'holds' | 'location'>[];
  since?: string;
  suite?: string;
}

export type AgentRunEntry =
  | ({ type: 'test' } & OnboardedTest)
  | { type: 'requirement'; id: string; title?: string; text?: string; checkpoints: Checkpoint[] }
  | ({ type: 'case'; why?: string; left_out?: true } & ReachedCase);

/** What planning one kind of run gives. */
export interface AgentRunBody extends Pick<AgentRunHeader, 'verdict' | 'since' | 'suite'> {
  sources: string[];
  entries: AgentRunEntry[];
  notes: string[];
}

const pathOf = (id: string): string => `${FOLDER}/${id}.json`;

/** Ids start with the time, so they sort by it and do not collide between branches. */
export function nextAgentRunId(draft: Draft, kind: AgentRunKind, at: string): string {
  const stem = `${at.replace(/[-:Z]/g, '').replace(/[T.]/g, '-')}-${kind}`;
  for (let number = 1; ; number++) {
    const id = number === 1 ? stem : `${stem}-${number}`;
    if (draft.readFile(pathOf(id)) === undefined) return id;
  }
}

/** A run is one file that is never rewritten: its header, then its entries. */
export function writeAgentRun(draft: Draft, header: AgentRunHeader, entries: readonly AgentRunEntry[]): void {
  draft.writeFile(pathOf(header.id), recordsText([header, ...entries]));
}

/** Newest first. */
export function agentRunIds(files: FileReader, kind?: AgentRunKind): string[] {
  const ids = files.list(FOLDER).map((path) => path.slice(FOLDER.length + 1, -'.json'.length));
  return ids
    .filter((id) => ID.test(id) && id.includes(kind ?? ''))
    .sort()
    .reverse();
}

export function loadAgentRun(files: FileReader, id: string): { header: AgentRunHeader; entries: AgentRunEntry[] } {
  const content = ID.test(id) ? files.read(pathOf(id)) : undefined;
  if (!content) refuse('not-found', `There is no agent run ${quote(id)}.`, 'list_agent_runs names them.');
  const [header, ...entries] = parseList(pathOf(id), textOf(content));
  if (!isRecord(header) || header.id !== id)
    refuse('findings', `${pathOf(id)} is damaged: it does not start with its header.`, 'Restore it.');
  return { header: header as unknown as AgentRunHeader, entries: entries as AgentRunEntry[] };
}
