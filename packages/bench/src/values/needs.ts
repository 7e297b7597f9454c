import type { ResolvedPoint } from '@benchchain/chain';
import type { Report } from '@benchchain/checks';
import type { Access } from '@benchchain/schema';

type Use = Exclude<Access, 'set_and_read'>;

/** For each use that a driver serves, the row's keys that it takes: all of them, where `a|b` is either. */
export type Needs = Partial<Record<Use, readonly string[]>>;

/** Reports a row that lacks what its point's access takes. Half of a `set_and_read` point is only a warning. */
export function* missingKeys({ access }: ResolvedPoint, row: object, needs: Needs): Generator<Report> {
  const uses: Use[] = access === 'set_and_read' ? ['set', 'read'] : [access];
  const lacks = (key: string): boolean =>
    key.split('|').every((name) => (row as Record<string, unknown>)[name] === undefined);
  const unmet = uses.filter((use) => needs[use]?.some(lacks) ?? true);
  for (const use of unmet) {
    const keys = needs[use]?.filter(lacks).join(' and ').replaceAll('|', ' or ');
    yield {
      rule: keys ? 'missing-key' : 'wrong-access',
      severity: unmet.length < uses.length ? 'warning' : 'error',
      message: keys ? `Access ${use} needs ${keys}.` : `Its driver does not serve access ${use}.`,
      fix: keys ? 'Add what is missing.' : 'Bind the point to another device, or leave it to the operator.',
    };
  }
}

/** A key that the row was allowed to leave out, and that this call takes. */
export function needed<T>(value: T | undefined, key: string): T {
  if (value === undefined) throw new Error(`The row has no ${key}.`);
  return value;
}
