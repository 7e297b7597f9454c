import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useEffect, useId, useRef, useState } from 'react';
import { createPortal } from 'react-dom';
import { Button, type Look } from './button.js';
import { Failure } from './notice.js';

interface DialogProps {
  title: string;
  wide?: boolean;
  /** Without it, Escape does not close the dialog. */
  onClose?(): void;
  children: ReactNode;
}

export function Dialog({ title, wide, onClose, children }: DialogProps): ReactNode {
  const id = useId();
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => {
    const opener = document.activeElement;
    dialog.current?.showModal();
    return () => (opener instanceof HTMLElement ? opener.focus() : undefined);
  }, []);
  return createPortal(
    <dialog
      ref={dialog}
      className={wide ? 'wide' : undefined}
      aria-labelledby={id}
      closedby={onClose ? undefined : 'none'}
      onClose={() => (onClose ? onClose() : dialog.current?.showModal())}
    >
      <div className="stack">
        <h2 id={id} className="dialog-title">
          {title}
        </h2>
        {children}
      </div>
    </dialog>,
    document.body,
  );
}

interface FormDialogProps extends DialogProps {
  submit: string;
  danger?: boolean;
  disabled?: boolean;
  onClose(): void;
  /** Gets each named input's text. The dialog closes when this succeeds, and shows the reasons when it does not. */
  onSubmit(text: (name: string) => string): Promise<unknown>;
}

export function FormDialog({ submit, danger, disabled, onSubmit, children, ...dialog }: FormDialogProps): ReactNode {
  const sending = useMutation({
    mutationFn: (data: FormData) => onSubmit((name) => String(data.get(name) ?? '')),
    onSuccess: dialog.onClose,
  });
  return (
    <Dialog {...dialog}>
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          event.stopPropagation();
          sending.mutate(new FormData(event.currentTarget));
        }}
      >
        {children}
        <Failure error={sending.error} />
        <div className="dialog-actions">
          <Button onClick={dialog.onClose}>Cancel</Button>
          <Button type="submit" variant={danger ? 'danger' : 'primary'} disabled={disabled || sending.isPending}>
            {submit}
          </Button>
        </div>
      </form>
    </Dialog>
  );
}

/** A button that asks before it acts. */
export function AskButton({
  label,
  icon,
  variant,
  submit = label,
  ...dialog
}: Look & { label: string; submit?: string } & Omit<FormDialogProps, 'onClose' | 'submit'>): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button icon={icon} variant={variant} onClick={() => setOpen(true)}>
        {label}
      </Button>
      {open && <FormDialog {...dialog} submit={submit} onClose={() => setOpen(false)} />}
    </>
  );
}
