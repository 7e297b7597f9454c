import { useMutation } from '@tanstack/react-query';
import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button, IconButton, type Look, once } from './button.js';
import { Notice, Reasons } from './notice.js';
import { signal, useSignal } from './signal.js';

type Toast = { text: string; error?: undefined } | { error: unknown };

const SHOWN_MS = 5000;
const latest = signal<Toast | undefined>(undefined);

export function announce(text: string): void {
  const toast = { text };
  latest.set(toast);
  setTimeout(() => latest.get() === toast && latest.set(undefined), SHOWN_MS);
}

/** A refusal stays until it is dismissed. */
export function announceFailure(error: unknown): void {
  latest.set({ error });
}

export function Toasts(): ReactNode {
  const toast = useSignal(latest);
  return (
    <div className="toasts" role="status">
      {toast && (
        <Notice
          tone={'text' in toast ? 'info' : 'bad'}
          actions={<IconButton icon={X} label="Dismiss" onClick={() => latest.set(undefined)} />}
        >
          {'text' in toast ? toast.text : <Reasons error={toast.error} />}
        </Notice>
      )}
    </div>
  );
}

interface ActionButtonProps extends Look {
  act(): Promise<unknown>;
  /** What to announce once it has worked. */
  done?: string;
  disabled?: boolean;
  children: ReactNode;
}

/** A button that acts at once, and says how it went. */
export function ActionButton({ act, done, disabled, ...props }: ActionButtonProps): ReactNode {
  const action = useMutation({ mutationFn: act, onSuccess: () => done && announce(done), onError: announceFailure });
  return <Button {...props} disabled={disabled || action.isPending} onClick={once(action.mutate)} />;
}
