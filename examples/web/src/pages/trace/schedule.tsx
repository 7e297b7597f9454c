import { CalendarClock } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Args } from '../../api/operations.js';
import { act } from '../../api/reads.js';
import { Field, TextArea } from '../../forms/inputs.js';
import { AskButton } from '../../ui/dialog.js';
import { announce } from '../../ui/toasts.js';

/** Leaves a request in the Agent queue. A field named `source` among `children` says what to read. */
export function ScheduleButton({
  children,
  ...request
}: Args<'schedule_agent_run'> & { children: ReactNode }): ReactNode {
  const schedule = async (text: (name: string) => string): Promise<void> => {
    await act('schedule_agent_run', {
      source: text('source') || undefined,
      note: text('note').trim() || undefined,
      ...request,
    });
    announce('It waits in the Agent queue. Tell your assistant to work through the open requests.');
  };
  return (
    <AskButton
      label={`Schedule ${request.kind}`}
      icon={CalendarClock}
      title={`Schedule ${request.kind}`}
      submit="Leave the request"
      onSubmit={schedule}
    >
      {children}
      <Field label="Note for the assistant">
        <TextArea name="note" />
      </Field>
    </AskButton>
  );
}
