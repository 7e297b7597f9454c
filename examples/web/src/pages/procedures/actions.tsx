import type { TestCase } from '@benchchain/schema';
import { Copy, FlaskConical, FolderInput } from 'lucide-react';
import type { ReactNode } from 'react';
import { call } from '../../api/client.js';
import { act } from '../../api/reads.js';
import { DeleteButton, follow, MoveButton } from '../../editor/actions.js';
import { useNames } from '../../editor/names.js';
import { Field, Select, TextInput } from '../../forms/inputs.js';
import { AskButton } from '../../ui/dialog.js';
import { linkTo, PATHS } from '../../ui/links.js';
import { ActionButton } from '../../ui/toasts.js';
import { LeaveRequest } from '../assistant/queue.js';
import { RunButton } from '../operator/run-button.js';

function DryRunButton({ procedure, name }: { procedure: string; name?: string }): ReactNode {
  return (
    <ActionButton
      icon={FlaskConical}
      act={() => call('start_dry_run', { procedure, cases: name ? [name] : undefined })}
    >
      Dry run
    </ActionButton>
  );
}

function CopyButton({ name, copy }: { name: string; copy(newName: string): Promise<unknown> }): ReactNode {
  return (
    <AskButton label="Copy" icon={Copy} title={`Copy ${name}`} onSubmit={(text) => copy(text('name').trim())}>
      <Field label="Name of the copy">
        <TextInput name="name" required defaultValue={`${name} (copy)`} />
      </Field>
    </AskButton>
  );
}

export function ProcedureActions({ procedure }: { procedure: string }): ReactNode {
  return (
    <>
      <CopyButton
        name={procedure}
        copy={(new_name) =>
          follow(call('copy_procedure', { procedure, new_name }), linkTo({ kind: 'procedure', name: new_name }))
        }
      />
      <MoveButton kind="procedure" move={(folder) => act('move_procedure', { procedure, folder })} />
      <DeleteButton name={procedure} remove={() => call('delete_procedure', { procedure })} backTo={PATHS.procedure} />
      <DryRunButton procedure={procedure} />
      <RunButton kind="procedure" name={procedure} />
    </>
  );
}

export function CaseActions({ procedure, testCase }: { procedure: string; testCase: TestCase }): ReactNode {
  const { name } = testCase;
  const move = (to_procedure: string, position: string): Promise<void> =>
    follow(
      call('move_test_case', { procedure, name, to_procedure, position: position ? Number(position) : undefined }),
      linkTo({ kind: 'case', name, procedure: to_procedure }),
    );
  const copy = (to: string): Promise<void> =>
    follow(
      call('create_test_case', { ...testCase, procedure, name: to, from: undefined }),
      linkTo({ kind: 'case', name: to, procedure }),
    );
  return (
    <>
      <LeaveRequest about={{ kind: 'case', name, procedure }} />
      <CopyButton name={name} copy={copy} />
      <AskButton
        label="Move"
        icon={FolderInput}
        title={`Move ${name}`}
        onSubmit={(text) => move(text('procedure'), text('position'))}
      >
        <div className="fields">
          <Field label="To the procedure">
            <Select name="procedure" defaultValue={procedure} options={useNames('procedure')} />
          </Field>
          <Field label="Position">
            <TextInput name="position" type="number" min={1} placeholder="Last" />
          </Field>
        </div>
      </AskButton>
      <DeleteButton
        name={name}
        remove={() => call('delete_test_case', { procedure, name })}
        backTo={linkTo({ kind: 'procedure', name: procedure })}
      />
      <DryRunButton procedure={procedure} name={name} />
    </>
  );
}
