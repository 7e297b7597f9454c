import { isRefusal, messageOf, type Reason } from '@benchchain/schema';
import { CircleAlert, CircleCheck, Info, type LucideIcon, Sparkles, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Tone } from './badge.js';

const ICONS: Record<Tone, LucideIcon> = {
  plain: Info,
  info: Info,
  good: CircleCheck,
  bad: CircleAlert,
  warn: TriangleAlert,
  agent: Sparkles,
};

export function Notice({
  tone = 'plain',
  actions,
  children,
}: {
  tone?: Tone;
  actions?: ReactNode;
  children: ReactNode;
}): ReactNode {
  const Icon = ICONS[tone];
  return (
    <div className="notice" data-tone={tone} role={tone === 'bad' ? 'alert' : undefined}>
      <Icon />
      <div className="grow stack tight">{children}</div>
      {actions && <div className="row">{actions}</div>}
    </div>
  );
}

export function Reasons({ error }: { error: unknown }): ReactNode {
  const reasons: readonly Omit<Reason, 'code'>[] = isRefusal(error) ? error.reasons : [{ message: messageOf(error) }];
  return reasons.map(({ message, fix }, index) => (
    <p key={index} className="prose">
      {message} <span className="muted">{fix}</span>
    </p>
  ));
}

/** Every reason for a refusal, each with what to do instead. Nothing where there is no error. */
export function Failure({ error, actions }: { error: unknown; actions?: ReactNode }): ReactNode {
  return error ? (
    <Notice tone="bad" actions={actions}>
      <Reasons error={error} />
    </Notice>
  ) : null;
}

export function Empty({
  icon: Icon,
  title,
  actions,
  children,
}: {
  icon?: LucideIcon;
  title: string;
  actions?: ReactNode;
  children?: ReactNode;
}): ReactNode {
  return (
    <div className="empty">
      {Icon && <Icon />}
      <strong>{title}</strong>
      {children && <p>{children}</p>}
      {actions && <div className="row">{actions}</div>}
    </div>
  );
}
