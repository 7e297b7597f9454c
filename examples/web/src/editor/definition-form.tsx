import { diffOf } from '@benchchain/marking';
import { type Definitions, type Kind, nameOf, type TestCase } from '@benchchain/schema';
import type { ComponentType, ReactNode } from 'react';
import { call } from '../api/client.js';
import type { Fields } from '../api/operations.js';
import { refresh, useRead } from '../api/reads.js';
import type { Editing } from '../forms/bind.js';
import { linkTo } from '../ui/links.js';
import { navigate, useLocation } from '../ui/location.js';
import { Notice } from '../ui/notice.js';
import { useSettled } from '../ui/settled.js';
import { announce } from '../ui/toasts.js';
import { useDraft } from './draft.js';
import { Findings } from './findings.js';
import { SaveForm } from './save-form.js';

export type Editable = Kind | 'case';
export type Edited<K extends Editable> = (Definitions & { case: TestCase })[K];
export type PlacedFinding = Fields<'read_definition'>['findings'][number];
export type FormProps<T> = Editing<T> & { findings: readonly PlacedFinding[] };

export interface DefinitionFormProps<K extends Editable> {
  kind: K;
  /** Absent while it is being created. */
  name?: string;
  procedure?: string;
  stored: Edited<K>;
  findings?: readonly PlacedFinding[];
  form: ComponentType<FormProps<Edited<K>>>;
}

/** Whether a finding belongs under a line, where the form shows it. */
function isOnLine({ list, index }: PlacedFinding): boolean {
  return list !== undefined && list !== 'variants' && index !== undefined;
}

/** Edits one definition. While it is edited, it shows the findings that saving would leave. */
export function DefinitionForm<K extends Editable>({
  kind,
  name,
  procedure,
  stored,
  findings: saved = [],
  form: Form,
}: DefinitionFormProps<K>): ReactNode {
  const { folder } = useLocation().params;
  const draft = useDraft({ kind, name: name ?? '', procedure }, stored);
  const edit = { kind, procedure, ...(name === undefined ? { folder } : { before: draft.base }) };
  const settled = useSettled(draft.value);
  const checked = useRead(
    'check_draft',
    { ...edit, after: settled },
    { enabled: draft.dirty && settled === draft.value, keep: true, gcTime: 0 },
  );
  const outlook = draft.dirty ? checked.data : undefined;
  const findings = outlook?.findings ?? saved;

  const save = async (): Promise<void> => {
    const { notes } = await call('save_definition', { ...edit, after: draft.value });
    const now = nameOf(draft.value).trim();
    if (now !== name) navigate(linkTo({ kind, name: now, procedure }), { replace: true });
    await refresh();
    draft.discard();
    announce(['Saved.', ...notes].join(' '));
  };
  const version = (content: Edited<K>) => ({ kind, name: '', file: '', content });
  return (
    <SaveForm
      draft={draft}
      save={save}
      creating={name === undefined}
      theirs={() => diffOf({ before: version(draft.base), after: version(stored) })}
    >
      <Findings findings={findings.filter((finding) => !isOnLine(finding))} />
      <Form value={draft.value} onChange={draft.onChange} findings={findings} />
      {outlook && outlook.loosened.length + outlook.notes.length > 0 && (
        <Notice tone="warn">
          {[...outlook.loosened.slice(0, 5).map(({ text }) => text), ...outlook.notes].map((text) => (
            <p key={text}>{text}</p>
          ))}
          {outlook.loosened_total > 5 && <p>And {outlook.loosened_total - 5} more.</p>}
        </Notice>
      )}
    </SaveForm>
  );
}

/** Gives a list of lines its findings by position. */
export function findingsIn(findings: readonly PlacedFinding[], list: string): (index: number) => PlacedFinding[] {
  return (index) => findings.filter((finding) => finding.list === list && finding.index === index);
}
