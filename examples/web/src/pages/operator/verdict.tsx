import type { Outcome } from '@benchchain/schema';
import type { ReactNode } from 'react';
import type { Fields } from '../../api/operations.js';
import { countsText } from '../../run/counts.js';
import { lookOf } from '../../ui/badge.js';
import { When } from '../../ui/format.js';

const MEANINGS: Partial<Record<Outcome, string>> = {
  error: 'The bench or the test broke. This says nothing about the unit.',
  aborted: 'The run was cancelled.',
  interrupted: 'The process ended, and clean-up is not confirmed. Check the bench.',
  done: 'Nothing was judged.',
};

/** Readable from across the room. Only a whole, real run that passed is green. */
export function Verdict({ run, outcome }: { run: Fields<'run_steps'>; outcome: Outcome }): ReactNode {
  const caveat = run.mode !== 'real' ? run.mode : run.partial ? 'partial' : undefined;
  const { tone, icon: Icon } = lookOf(outcome, !caveat);
  return (
    <section className="verdict" aria-label="Verdict" aria-live="assertive" data-tone={tone}>
      <Icon />
      <strong>
        {caveat && <small>{caveat} run</small>}
        {outcome}
      </strong>
      <div>
        <p className="mono">{run.serial}</p>
        <p>
          {countsText(run.counts)} · <When at={run.finished_at ?? run.started_at} />
        </p>
        <p>{MEANINGS[outcome]}</p>
      </div>
    </section>
  );
}
