import type { Actor, Mode, Outcome } from '@benchchain/schema';
import { Ban, Check, CircleDot, type LucideIcon, Minus, Sparkles, TriangleAlert, Unplug, X } from 'lucide-react';
import type { ReactNode } from 'react';

export type Tone = 'plain' | 'info' | 'good' | 'bad' | 'warn' | 'agent';

export function Badge({
  tone = 'plain',
  icon: Icon,
  children,
}: {
  tone?: Tone;
  icon?: LucideIcon;
  children: ReactNode;
}): ReactNode {
  return (
    <span className="badge" data-tone={tone}>
      {Icon && <Icon />}
      {children}
    </span>
  );
}

/** Each outcome has a shape of its own, so that colour is never the only sign. */
export const OUTCOME_LOOKS: Record<Outcome, { tone: Tone; icon: LucideIcon }> = {
  passed: { tone: 'good', icon: Check },
  failed: { tone: 'bad', icon: X },
  error: { tone: 'warn', icon: TriangleAlert },
  aborted: { tone: 'warn', icon: Ban },
  interrupted: { tone: 'warn', icon: Unplug },
  done: { tone: 'plain', icon: CircleDot },
  skipped: { tone: 'plain', icon: Minus },
};

/** A pass that is no evidence about a unit is not green. */
export function lookOf(outcome: Outcome, evidence = true): { tone: Tone; icon: LucideIcon } {
  return outcome === 'passed' && !evidence ? { ...OUTCOME_LOOKS.passed, tone: 'plain' } : OUTCOME_LOOKS[outcome];
}

export function OutcomeBadge({ outcome, mode = 'real' }: { outcome: Outcome | 'running'; mode?: Mode }): ReactNode {
  return <Badge {...(outcome === 'running' ? { tone: 'info' } : lookOf(outcome, mode === 'real'))}>{outcome}</Badge>;
}

export function ModeBadge({ mode }: { mode: Mode }): ReactNode {
  return <Badge tone={mode === 'real' ? 'info' : 'plain'}>{mode}</Badge>;
}

/** An assistant is marked as one. */
export function Who({ kind, name }: Pick<Actor, 'kind' | 'name'>): ReactNode {
  return kind === 'assistant' ? (
    <span title="An assistant">
      <Badge tone="agent" icon={Sparkles}>
        {name}
      </Badge>
    </span>
  ) : (
    name
  );
}
