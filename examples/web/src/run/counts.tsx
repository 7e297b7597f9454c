import { type Mode, OUTCOMES, type Outcome } from '@benchchain/schema';
import type { ReactNode } from 'react';
import { lookOf, type Tone } from '../ui/badge.js';
import { Meter } from '../ui/facts.js';

type Counts = Partial<Record<Outcome, number>>;

export function countsText(counts: Counts): string {
  return (
    OUTCOMES.flatMap((outcome) => (counts[outcome] ? `${counts[outcome]} ${outcome}` : [])).join(', ') ||
    'No test case ran'
  );
}

export function CountsMeter({ counts, mode }: { counts: Counts; mode: Mode }): ReactNode {
  const parts = OUTCOMES.map((outcome): [Tone, number] => [
    lookOf(outcome, mode === 'real').tone,
    counts[outcome] ?? 0,
  ]);
  return <Meter label={countsText(counts)} total={parts.reduce((sum, [, count]) => sum + count, 0)} parts={parts} />;
}
