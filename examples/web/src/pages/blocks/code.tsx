import { BLOCK_EXAMPLE, BLOCK_FORMS, BLOCK_RULES, blocksName, isBlocksPath } from '@benchchain/chain';
import { diffOf } from '@benchchain/marking';
import { hashOf } from '@benchchain/schema';
import { ArrowLeft, BadgeCheck } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { call } from '../../api/client.js';
import type { Fields } from '../../api/operations.js';
import { act } from '../../api/reads.js';
import { DeleteButton } from '../../editor/actions.js';
import { useDraft } from '../../editor/draft.js';
import { Findings } from '../../editor/findings.js';
import { SaveForm } from '../../editor/save-form.js';
import { TextArea } from '../../forms/inputs.js';
import { Badge } from '../../ui/badge.js';
import { Button, LinkButton } from '../../ui/button.js';
import { FormDialog } from '../../ui/dialog.js';
import { Facts } from '../../ui/facts.js';
import { When } from '../../ui/format.js';
import { linkTo } from '../../ui/links.js';
import { Link } from '../../ui/location.js';
import { Folded, Page } from '../../ui/page.js';
import { Table } from '../../ui/table.js';
import { ActionButton, announce } from '../../ui/toasts.js';

type CodeFile = Fields<'list_approvals'>['files'][number];

export function ApprovalBadge({ state }: Pick<CodeFile, 'state'>): ReactNode {
  if (state === 'approved')
    return (
      <Badge tone="info" icon={BadgeCheck}>
        Approved
      </Badge>
    );
  return <Badge tone="warn">{state === 'changed' ? 'Changed since its approval' : 'Not approved'}</Badge>;
}

/** A block file or a script. Without `file`, it does not exist yet. */
export function CodePage({ path, file }: { path: string; file?: CodeFile }): ReactNode {
  const stored = file?.source ?? '';
  const draft = useDraft({ kind: 'file', name: path }, stored);
  const blocks = isBlocksPath(path);
  const build = (source: string) => ({ file: blocksName(path), source, hash: hashOf(draft.base) });
  const save = async (): Promise<void> => {
    await act('build_blocks', build(draft.value));
    draft.discard();
    announce('Built and saved.');
  };
  const version = (content: string) => ({ kind: 'file' as const, name: path, file: path, content });
  return (
    <Page
      title={blocksName(path)}
      badges={file && <ApprovalBadge state={file.state} />}
      about={<code>{path}</code>}
      actions={
        <>
          <LinkButton to="/blocks" variant="quiet" icon={ArrowLeft}>
            All files
          </LinkButton>
          {file && (
            <fieldset className="row" disabled={draft.dirty}>
              {blocks && <DeleteButton name={path} remove={() => call('build_blocks', build(''))} backTo="/blocks" />}
              {file.state === 'approved' ? (
                <ActionButton act={() => act('withdraw_code_approval', { path })}>Withdraw approval</ActionButton>
              ) : (
                <Approve file={file} />
              )}
            </fieldset>
          )}
        </>
      }
    >
      {file && (
        <Facts
          of={{
            'Run by': file.steps.length
              ? file.steps.map((name) => (
                  <div key={name}>
                    <Link to={linkTo({ kind: 'step', name })}>{name}</Link>
                  </div>
                ))
              : 'No step',
            'Last approved': file.approved_by && (
              <>
                {file.approved_by} · <When at={file.approved_at} />
              </>
            ),
          }}
        />
      )}
      <Findings findings={file?.findings ?? []} places />
      <SaveForm
        draft={draft}
        save={save}
        creating={!file}
        theirs={() => diffOf({ before: version(draft.base), after: version(stored) })}
      >
        <div className="source">
          <pre aria-hidden="true">
            {draft.value
              .split('\n')
              .map((_, index) => index + 1)
              .join('\n')}
          </pre>
          <TextArea
            mono
            required
            wrap="off"
            aria-label="Source"
            readOnly={!blocks}
            placeholder={BLOCK_EXAMPLE}
            value={draft.value}
            onChange={draft.onChange}
          />
        </div>
      </SaveForm>
      {blocks ? (
        <Folded title="The blocks" hint="Every block, and the rules" flush>
          <Table
            label="Blocks"
            rows={BLOCK_FORMS}
            columns={[
              { title: 'Block', cell: ({ form }) => <code>{form}</code> },
              { title: 'Does', cell: ({ does }) => does },
            ]}
          />
          <div className="panel-body">
            <ul className="bullets">
              {BLOCK_RULES.map((rule) => (
                <li key={rule}>{rule}</li>
              ))}
            </ul>
          </div>
        </Folded>
      ) : (
        <p className="muted">A script is edited in your own editor, and approved here.</p>
      )}
    </Page>
  );
}

/** Signs the text as it was when the button was pressed. */
function Approve({ file }: { file: CodeFile }): ReactNode {
  const [shown, setShown] = useState<CodeFile>();
  return (
    <>
      <Button variant="primary" icon={BadgeCheck} onClick={() => setShown(file)}>
        Approve
      </Button>
      {shown && (
        <FormDialog
          wide
          title={`Approve ${shown.path}`}
          submit="Approve for real runs"
          onClose={() => setShown(undefined)}
          onSubmit={() => act('approve', { files: [{ path: shown.path, hash: shown.hash }] })}
        >
          <pre className="code">{shown.source}</pre>
          <p>This is signed under your name. Any later change takes the approval away.</p>
        </FormDialog>
      )}
    </>
  );
}
