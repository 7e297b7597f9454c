import { blocksName, blocksPath } from '@benchchain/chain';
import { Blocks, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { ALL } from '../../api/client.js';
import { useRead } from '../../api/reads.js';
import { Field, TextInput } from '../../forms/inputs.js';
import { AskButton } from '../../ui/dialog.js';
import { When } from '../../ui/format.js';
import { Loaded } from '../../ui/loaded.js';
import { href, Link, navigate, useLocation } from '../../ui/location.js';
import { Empty } from '../../ui/notice.js';
import { Page } from '../../ui/page.js';
import { Table } from '../../ui/table.js';
import { ApprovalBadge, CodePage } from './code.js';

export function BlocksPage(): ReactNode {
  const { name } = useLocation().params;
  const read = useRead('list_approvals', ALL);
  if (name && read.data)
    return <CodePage key={name} path={name} file={read.data.files.find(({ path }) => path === name)} />;
  return (
    <Page
      title="Blocks"
      about="The body of a step that computes, loops, ramps or times. A person approves it before a real run."
      actions={
        <AskButton
          label="New block file"
          icon={Plus}
          variant="primary"
          title="New block file"
          submit="Open the editor"
          onSubmit={async (text) => navigate(href('/blocks', { name: blocksPath(text('name').trim()) }))}
        >
          <Field label="Name">
            <TextInput name="name" required mono placeholder="load-regulation" />
          </Field>
        </AskButton>
      }
    >
      <Loaded read={read}>
        {({ files }) => (
          <div className="panel">
            <Table
              label="Block files and scripts"
              rows={files}
              empty={
                <Empty icon={Blocks} title="No block files yet">
                  Most steps set or read one data point, and need none.
                </Empty>
              }
              columns={[
                {
                  title: 'File',
                  cell: ({ path }) => (
                    <Link className="mono" to={href('/blocks', { name: path })}>
                      {blocksName(path)}
                    </Link>
                  ),
                },
                { title: 'Approval', cell: ({ state }) => <ApprovalBadge state={state} /> },
                {
                  title: 'Last approved',
                  cell: ({ approved_by, approved_at }) =>
                    approved_by && (
                      <>
                        {approved_by} · <When at={approved_at} />
                      </>
                    ),
                },
                { title: 'Run by the steps', cell: ({ steps }) => steps.join('; ') },
                { title: 'Findings', end: true, cell: ({ findings }) => findings.length || '' },
              ]}
            />
          </div>
        )}
      </Loaded>
    </Page>
  );
}
