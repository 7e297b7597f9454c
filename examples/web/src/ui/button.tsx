import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, MouseEvent, ReactNode } from 'react';
import { Link } from './location.js';

export interface Look {
  variant?: 'primary' | 'danger' | 'quiet';
  icon?: LucideIcon;
}

/** The second click of a double click would land on whatever the first put there, such as the next thing to accept. */
export function once(action: () => void): (event: MouseEvent) => void {
  return ({ detail }) => detail < 2 && action();
}

export function Button({ variant, icon: Icon, children, ...props }: Look & ComponentProps<'button'>): ReactNode {
  return (
    <button type="button" className={`button ${variant ?? ''}`} {...props}>
      {Icon && <Icon />}
      {children}
    </button>
  );
}

export function IconButton({
  icon: Icon,
  label,
  ...props
}: { icon: LucideIcon; label: string } & ComponentProps<'button'>): ReactNode {
  return (
    <button type="button" className="button quiet icon" aria-label={label} title={label} {...props}>
      <Icon />
    </button>
  );
}

export function LinkButton({
  variant,
  icon: Icon,
  to,
  children,
}: Look & { to: string; children: ReactNode }): ReactNode {
  return (
    <Link to={to} className={`button ${variant ?? ''}`}>
      {Icon && <Icon />}
      {children}
    </Link>
  );
}
