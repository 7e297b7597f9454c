import type { Draft } from '@benchchain/chain';
import * as z from 'zod';
import { recordReader, recordsText } from '../files/records.js';
import type { ReadFile } from '../requirements/requirement.js';
import { Proposal } from './proposal.js';

const CHECKPOINTS_FILE = 'coverage/checkpoints.json';
/** The change path lets no assistant write a file of this name. */
const DECISIONS_FILE = 'coverage/approvals.json';

/** A case, and the check in it that covers a checkpoint. `step` and `values` find that check again once it is reworded. */
export const Link = z.strictObject({
  procedure: z.string(),
  name: z.string(),
  check: z.string(),
  step: z.string().optional(),
  values: z.array(z.string()).optional(),
});
export type Link = z.infer<typeof Link>;

export const Checkpoint = z.strictObject({ text: z.string(), covered_by: z.array(Link), proposals: z.array(Proposal) });
export type Checkpoint = z.infer<typeof Checkpoint>;

/** One wording of a requirement, split into what can be checked. */
export const Decomposition = z.strictObject({
  requirement: z.string(),
  revision: z.string(),
  /** When its links were made, which is the time that their names are from. */
  at: z.string(),
  /** The agent run that made them. */
  run: z.string().optional(),
  /** Whose word it is that these checkpoints are the whole requirement, and who recorded that. */
  confirmed: z.strictObject({ by: z.string(), at: z.string(), through: z.string() }).optional(),
  checkpoints: z.array(Checkpoint),
});
export type Decomposition = z.infer<typeof Decomposition>;

/** A person's decision. It stands while its requirement keeps that revision. */
export const Decision = z.strictObject({
  requirement: z.string(),
  revision: z.string(),
  checkpoint: z.string(),
  proposal: Proposal,
  /** When it was proposed, which is the time that its names are from. */
  proposed_at: z.string(),
  decision: z.enum(['approved', 'rejected']),
  by: z.string(),
  at: z.string(),
  note: z.string().optional(),
});
export type Decision = z.infer<typeof Decision>;

const decompositionsIn = recordReader(Decomposition);
const decisionsIn = recordReader(Decision);

/** By requirement. */
export function readDecompositions(read: ReadFile): Map<string, Decomposition> {
  return new Map(decompositionsIn(CHECKPOINTS_FILE, read(CHECKPOINTS_FILE)).map((item) => [item.requirement, item]));
}

/** By the id of their proposal. */
export function readDecisions(read: ReadFile): Map<string, Decision> {
  return new Map(decisionsIn(DECISIONS_FILE, read(DECISIONS_FILE)).map((item) => [item.proposal.id, item]));
}

export function writeDecompositions(draft: Draft, decompositions: ReadonlyMap<string, Decomposition>): void {
  draft.writeFile(CHECKPOINTS_FILE, recordsText([...decompositions.values()]));
}

export function writeDecisions(draft: Draft, decisions: ReadonlyMap<string, Decision>): void {
  draft.writeFile(DECISIONS_FILE, recordsText([...decisions.values()]));
}
