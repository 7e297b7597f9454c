import { columnKey } from '../../files/column-names.js';
import { parseHeading } from './heading.js';
import { type ClaimOf, DURATION } from './names.js';

/** How many of a row's cells are column names, negated where they make no table of tests. */
export function headerScore(names: readonly string[], claimOf: ClaimOf): number {
  const short = names.filter((name) => name && name.length < 80);
  const roles = short.flatMap((name): string[] => {
    const role =
      claimOf(name)?.role ??
      (parseHeading(name).side && 'limit') ??
      (DURATION.test(columnKey(name)) ? 'duration' : undefined);
    return role ? [role.replace(/^(min|max|nominal|tolerance)$/, 'limit')] : [];
  });
  const has = (...wanted: string[]): boolean => roles.some((role) => wanted.includes(role));
  const named = has('id', 'name', 'parameter', 'description', 'number');
  const sequence = has('duration') && short.length > 2 && !has('id', 'name');
  const fits = has('action', 'gherkin') || (has('expected') && named) || (has('limit') && short.length > 1) || sequence;
  return fits ? roles.length : -roles.length;
}
