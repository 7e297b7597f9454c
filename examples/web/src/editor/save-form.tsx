import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useEffect, useRef } from 'react';
import { Button } from '../ui/button.js';
import { Failure, Notice } from '../ui/notice.js';
import { Diff } from '../ui/text.js';
import type { Draft } from './draft.js';

interface SaveFormProps<T> {
  draft: Draft<T>;
  /** What was changed elsewhere, as a diff. */
  theirs(): string;
  save(): Promise<unknown>;
  /** It does not exist yet. */
  creating?: boolean;
  children: ReactNode;
}

/** A form with a bar that appears at the first edit. Ctrl+S saves. */
export function SaveForm<T>({ draft, theirs, save, creating, children }: SaveFormProps<T>): ReactNode {
  const form = useRef<HTMLFormElement>(null);
  const saving = useMutation({ mutationFn: save });
  const conflict = draft.conflict && !creating && !saving.isPending;
  useEffect(() => {
    const onKeyDown = (event: KeyboardEvent): void => {
      if (event.key !== 's' || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      form.current?.requestSubmit();
    };
    addEventListener('keydown', onKeyDown);
    return () => removeEventListener('keydown', onKeyDown);
  }, []);
  const overrule = (): void => {
    draft.overrule();
    saving.reset();
  };
  const discard = (): void => {
    draft.discard();
    saving.reset();
  };
  return (
    <form
      ref={form}
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        if ((draft.dirty || creating) && !conflict && !saving.isPending) saving.mutate();
      }}
    >
      {/* What is typed while a save is under way would be dropped with the draft. */}
      <fieldset className="stack" onKeyDownCapture={(event) => saving.isPending && event.preventDefault()}>
        {children}
      </fieldset>
      {(draft.dirty || creating) && (
        <div className="save-bar">
          {conflict ? (
            <Notice tone="warn">
              <strong role="alert">This was changed elsewhere while you were editing.</strong>
              <p>Saving your version would undo this change:</p>
              <div className="panel">
                <Diff diff={theirs()} />
              </div>
            </Notice>
          ) : (
            <Failure error={saving.error} />
          )}
          <div className="row">
            <span className="grow muted">{creating ? 'Not created yet' : 'Unsaved changes'}</span>
            <Button onClick={discard} disabled={!draft.dirty}>
              {conflict ? 'Take their version' : 'Discard'}
            </Button>
            {conflict && <Button onClick={overrule}>Keep my version</Button>}
            <Button type="submit" variant="primary" disabled={conflict || saving.isPending} title="Ctrl+S">
              {creating ? 'Create' : 'Save'}
            </Button>
          </div>
        </div>
      )}
    </form>
  );
}
