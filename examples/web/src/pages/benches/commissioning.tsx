import { formatReason, listed } from '@benchchain/schema';
import { BadgeCheck } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Fields } from '../../api/operations.js';
import { act, useRead } from '../../api/reads.js';
import { Checkbox } from '../../forms/inputs.js';
import { Button } from '../../ui/button.js';
import { FormDialog } from '../../ui/dialog.js';
import { When } from '../../ui/format.js';
import { Loaded } from '../../ui/loaded.js';
import { Notice } from '../../ui/notice.js';
import { announce } from '../../ui/toasts.js';

type Preview = Fields<'preview_commissioning'>;

/** How a real bench stands, and the way to sign it. */
export function Commissioning({ bench }: { bench: string }): ReactNode {
  // Held as it was shown, so that a change made meanwhile is refused and not signed unseen.
  const [shown, setShown] = useState<Preview>();
  return (
    <Loaded read={useRead('preview_commissioning', { bench })}>
      {(preview) => {
        const { state, signed_by, signed_at, changes, obstacles } = preview;
        const signed = (
          <>
            {signed_by} commissioned it (<When at={signed_at} />)
          </>
        );
        return (
          <Notice
            tone={state === 'commissioned' && obstacles.length === 0 ? 'info' : 'warn'}
            actions={
              <Button icon={BadgeCheck} disabled={obstacles.length > 0} onClick={() => setShown(preview)}>
                Commission
              </Button>
            }
          >
            <strong>
              {state === 'never' && 'Not commissioned. A person signs a real bench before its first run.'}
              {state === 'void' && <>Changed since {signed}, so it cannot run.</>}
              {state === 'commissioned' && <>{signed}.</>}
            </strong>
            {[...(state === 'void' ? changes : []), ...obstacles.map(formatReason)].map((line) => (
              <p key={line}>{line}</p>
            ))}
            {shown && <SignDialog preview={shown} onClose={() => setShown(undefined)} />}
          </Notice>
        );
      }}
    </Loaded>
  );
}

function SignDialog({ preview, onClose }: { preview: Preview; onClose(): void }): ReactNode {
  const { bench, fingerprint, changes, without_ceiling, without_safe_state, operator_serves } = preview;
  const lists = Object.entries({
    'Changed since it was signed': preview.state === 'void' ? changes : [],
    'Set points without a ceiling': without_ceiling,
    'Set points outside the safe state': without_safe_state,
    'Served by the operator': operator_serves,
  });
  const sign = async (): Promise<void> => {
    const { devices, notes } = await act('commission_bench', { bench, fingerprint });
    announce(
      [
        `${bench} is commissioned.`,
        ...devices.map(({ name, identity }) => `${name}: ${identity ?? 'answered'}.`),
        ...notes,
      ].join(' '),
    );
  };
  return (
    <FormDialog title={`Commission ${bench}`} submit="Probe the devices and sign" onClose={onClose} onSubmit={sign}>
      <p>
        Each device is opened and asked what it is. If all answer, the bench is signed under your name for real runs.
      </p>
      <dl className="stack tight">
        {lists.map(
          ([title, names]) =>
            names.length > 0 && (
              <div key={title}>
                <dt className="label">{title}</dt>
                <dd>{listed(names, 50)}</dd>
              </div>
            ),
        )}
      </dl>
      <Checkbox required label="I have checked the wiring, the ceilings and the safe state" />
    </FormDialog>
  );
}
