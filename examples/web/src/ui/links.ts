import type { Subject } from '@benchchain/chain';
import { KINDS, type Kind } from '@benchchain/schema';
import { href } from './location.js';

export const PATHS: Record<Kind, string> = {
  procedure: '/procedures',
  step: '/steps',
  point: '/points',
  type: '/types',
  part: '/parts',
  bench: '/benches',
  suite: '/suites',
  plan: '/plans',
  source: '/requirements',
};

/** Without a name, it leads to the form that creates one. */
export function linkTo({ kind, name, procedure }: Subject): string {
  if (!name && kind !== 'file')
    return href(PATHS[kind === 'case' ? 'procedure' : kind], { name: procedure, new: kind });
  if (kind === 'case') return href(PATHS.procedure, { name: procedure, case: name });
  if (kind === 'file') return linkToFile(name);
  return kind === 'source' ? href(PATHS.source, { tab: 'sources' }) : href(PATHS[kind], { name });
}

function linkToFile(path: string): string {
  const run = /^agent-runs\/(.+)\.json$/.exec(path)?.[1];
  if (run) return href(PATHS.source, { run });
  if (/^local\/(blocks|scripts)\//.test(path)) return href('/blocks', { name: path });
  return /^(coverage|requirements)\//.test(path) ? PATHS.source : '/history';
}

export function runLink(id: string): string {
  return href('/runs', { id });
}

export function nounOf(kind: Subject['kind']): string {
  return kind === 'case' ? 'test case' : kind === 'file' ? 'file' : KINDS[kind].noun;
}
