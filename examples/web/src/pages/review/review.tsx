import { listed, plural } from '@benchchain/schema';
import { Check, CheckCheck, SquareCheckBig, Undo2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { ALL } from '../../api/client.js';
import type { Fields } from '../../api/operations.js';
import { act, useRead } from '../../api/reads.js';
import { SearchInput } from '../../forms/inputs.js';
import { Button } from '../../ui/button.js';
import { FormDialog } from '../../ui/dialog.js';
import { When } from '../../ui/format.js';
import { Loaded } from '../../ui/loaded.js';
import { useParam } from '../../ui/location.js';
import { useLimit } from '../../ui/more.js';
import { Empty } from '../../ui/notice.js';
import { Page } from '../../ui/page.js';
import { searchFor } from '../../ui/search.js';
import { ActionButton } from '../../ui/toasts.js';
import { ChangePanel, isRecordFile } from './change.js';

type Change = Fields<'list_unreviewed'>['changes'][number];

export function ReviewPage(): ReactNode {
  const read = useRead('list_unreviewed', ALL);
  const [search, setSearch] = useParam('q');
  const [limit, more] = useLimit(25);
  const matches = searchFor(search ?? '');
  const found = read.data?.changes.filter(({ summary, by }) => matches(`${summary} ${by.join(' ')}`)) ?? [];
  const shown = [...found.filter((change) => !isRecordFile(change)), ...found.filter(isRecordFile)].slice(0, limit);
  return (
    <Page
      title="Review"
      about="What assistants changed, each as a diff since its last review. Loosened limits come first."
      actions={
        Boolean(read.data?.total) && (
          <>
            <SearchInput label="Search changes" value={search} onChange={setSearch} />
            <AcceptShown changes={shown} />
          </>
        )
      }
    >
      <Loaded read={read}>
        {({ total }) => (
          <>
            {found.length === 0 && (
              <div className="panel">
                <Empty
                  icon={SquareCheckBig}
                  title={total ? `None of the ${total} changes matches` : 'Nothing awaits review'}
                >
                  Whatever an assistant changes is tagged ai-generated and waits here until a person accepts or reverts
                  it.
                </Empty>
              </div>
            )}
            {shown.map((change) => {
              const { id, by, since } = change;
              return (
                <ChangePanel
                  key={id}
                  change={change}
                  hint={
                    since && (
                      <>
                        {' '}
                        · {listed(by)} · <When at={since} />
                      </>
                    )
                  }
                  actions={
                    <>
                      <ActionButton
                        icon={Undo2}
                        act={() => act('revert_unreviewed', { ids: [id] })}
                        done="Reverted. The history keeps what it was."
                      >
                        Revert
                      </ActionButton>
                      <ActionButton
                        icon={Check}
                        variant="primary"
                        act={() => act('accept_review', { ids: [id] })}
                        done="Accepted."
                      >
                        Accept
                      </ActionButton>
                    </>
                  }
                />
              );
            })}
            {more(found.length > limit)}
          </>
        )}
      </Loaded>
    </Page>
  );
}

/** Accepts what was on the page when it was pressed. A loosened limit is accepted only by itself. */
function AcceptShown({ changes }: { changes: readonly Change[] }): ReactNode {
  const [ids, setIds] = useState<string[]>();
  const plain = changes.filter(({ loosened_total }) => loosened_total === 0);
  return (
    <>
      <Button icon={CheckCheck} disabled={plain.length === 0} onClick={() => setIds(plain.map(({ id }) => id))}>
        Accept those shown
      </Button>
      {ids && (
        <FormDialog
          title={`Accept ${plural(ids.length, 'change')}?`}
          submit="Accept"
          onClose={() => setIds(undefined)}
          onSubmit={() => act('accept_review', { ids })}
        >
          <p>
            This says that you have read them. Any that loosens a limit or removes a check is left for you to decide by
            itself.
          </p>
        </FormDialog>
      )}
    </>
  );
}
