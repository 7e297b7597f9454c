import type { Document, Model } from '@benchchain/chain';
import { formatFinding, nameOf, refuse } from '@benchchain/schema';

const MOST_FINDINGS = 5;

/** A file that loads in part, or not at all, hides limits and test cases, and a verdict without them would be too kind. */
export function requireWhole(model: Model, matters: (document: Document) => boolean): void {
  const findings = model
    .brokenDocuments()
    .filter(matters)
    .flatMap(({ findings }) => findings);
  if (findings.length === 0) return;
  const causes = findings.slice(0, MOST_FINDINGS).map(formatFinding);
  refuse('findings', ['The answer depends on a file that does not load, so mend that first.', ...causes].join('\n'));
}

/** Whether a file bears on which test cases a suite or a plan has. */
export function selectsCases({ role }: Document): boolean {
  return role === 'procedure' || role === 'suite' || role === 'plan';
}

/** Whether a file bears on the limits of one procedure or, without one, of any. */
export function givesLimits({ role, entries }: Document, procedure?: string): boolean {
  if (role !== 'procedure') return ['type', 'point', 'step', 'part'].includes(role);
  return procedure === undefined || entries.some(({ definition }) => nameOf(definition) === procedure);
}
