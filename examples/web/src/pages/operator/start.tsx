import type { RunRequest } from '@benchchain/operations';
import { listed, plural } from '@benchchain/schema';
import { useMutation } from '@tanstack/react-query';
import { Play } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { act, useRead } from '../../api/reads.js';
import type { Editing } from '../../forms/bind.js';
import { Checkbox, Field, TextInput } from '../../forms/inputs.js';
import { Button, LinkButton } from '../../ui/button.js';
import { Failure, Notice } from '../../ui/notice.js';

/** A scanner types the serial number and presses Enter, which starts the run. */
export function StartForm({
  request,
  serial,
  onStarted,
}: {
  request: RunRequest;
  serial: Editing<string>;
  onStarted(id: string): void;
}): ReactNode {
  const preview = useRead('preview_run', { ...request, operator: undefined, release: undefined });
  const unreviewed = preview.data?.unreviewed ?? [];
  // The word holds only for the changes that were shown.
  const [acknowledged, setAcknowledged] = useState<string>();
  const acknowledge_unreviewed = acknowledged === unreviewed.join();
  const start = useMutation({
    mutationFn: () =>
      act('start_run', { ...request, serial: serial.value.trim() || undefined, acknowledge_unreviewed }),
    onSuccess({ run_id }) {
      serial.onChange('');
      onStarted(run_id);
    },
  });
  const { mode, total } = preview.data ?? {};
  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        if (start.isPending) return;
        // If the run is refused, the next scan replaces this one.
        event.currentTarget.querySelector('input')?.select();
        start.mutate();
      }}
    >
      <div className="row bottom large scan">
        <Field label="Serial number">
          {/* An Enter left over from the last prompt must not start a run, so with no serial number it takes the button. */}
          <TextInput
            autoFocus
            placeholder="Scan or type, then press Enter"
            onKeyDown={(event) => event.key === 'Enter' && !serial.value.trim() && event.preventDefault()}
            {...serial}
          />
        </Field>
        <Button type="submit" variant="primary" icon={Play} disabled={start.isPending}>
          Start
        </Button>
        {total !== undefined && (
          <span className="muted check">
            A {mode} run of {plural(total, 'case')}
          </span>
        )}
      </div>
      <Failure error={start.error ?? preview.error} />
      {unreviewed.length > 0 && (
        <Notice tone="agent" actions={<LinkButton to="/review">Review</LinkButton>}>
          <p>An assistant changed what would run, and nobody has reviewed it: {listed(unreviewed, 5)}.</p>
          <Checkbox
            label="Run it all the same, and say so in the report"
            value={acknowledge_unreviewed}
            onChange={(yes) => setAcknowledged(yes ? unreviewed.join() : undefined)}
          />
        </Notice>
      )}
    </form>
  );
}
