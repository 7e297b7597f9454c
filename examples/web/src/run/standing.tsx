import type { CoverageStatus } from '@benchchain/trace';
import { CircleDashed, CircleHelp, Hourglass, type LucideIcon, Unlink } from 'lucide-react';
import type { ReactNode } from 'react';
import { Badge, OUTCOME_LOOKS, type Tone } from '../ui/badge.js';
import { Meter } from '../ui/facts.js';
import { words } from '../ui/format.js';

/** How a test case or a requirement stands on real units. */
const LOOKS: Record<CoverageStatus, { tone: Tone; icon: LucideIcon }> = {
  passed: OUTCOME_LOOKS.passed,
  failed: OUTCOME_LOOKS.failed,
  error: OUTCOME_LOOKS.error,
  stale: { tone: 'warn', icon: Hourglass },
  unconfirmed: { tone: 'info', icon: CircleHelp },
  not_run: { tone: 'plain', icon: CircleDashed },
  uncovered: { tone: 'warn', icon: Unlink },
};

export const STANDINGS = Object.keys(LOOKS) as CoverageStatus[];

export function StandingBadge({ standing, count }: { standing: CoverageStatus; count?: number }): ReactNode {
  return (
    <Badge {...LOOKS[standing]}>
      {count} {words(standing)}
    </Badge>
  );
}

export function Standings({ counts }: { counts: Partial<Record<CoverageStatus, number>> }): ReactNode {
  const present = STANDINGS.filter((standing) => counts[standing]);
  const parts = present.map((standing): [Tone, number] => [LOOKS[standing].tone, counts[standing] ?? 0]);
  const total = parts.reduce((sum, [, count]) => sum + count, 0);
  return (
    <div className="row wrap">
      {present.map((standing) => (
        <StandingBadge key={standing} standing={standing} count={counts[standing]} />
      ))}
      <div className="grow">
        <Meter label={`${counts.passed ?? 0} of ${total} passed`} total={total} parts={parts} />
      </div>
    </div>
  );
}
