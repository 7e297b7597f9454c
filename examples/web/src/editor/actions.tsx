import { KINDS, type Kind } from '@benchchain/schema';
import { FolderInput, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { ALL } from '../api/client.js';
import { refresh, useRead } from '../api/reads.js';
import { Field, Select } from '../forms/inputs.js';
import { AskButton } from '../ui/dialog.js';
import { navigate } from '../ui/location.js';
import { announce } from '../ui/toasts.js';

/** A kind's folders by their paths, its own first. */
export function useFolders(kind: Kind): string[] {
  const root = KINDS[kind].folder;
  const folders = useRead('list_folders', ALL).data?.folders ?? [];
  return [root, ...folders.map(({ path }) => path).filter((path) => path.startsWith(`${root}/`))];
}

/** Goes to where something is after a change, before the page that shows it reads that it is gone. */
export async function follow(change: Promise<unknown>, to: string): Promise<void> {
  await change;
  navigate(to, { replace: true });
  await refresh();
}

export function DeleteButton({
  name,
  remove,
  backTo,
}: {
  name: string;
  remove(): Promise<unknown>;
  backTo: string;
}): ReactNode {
  return (
    <AskButton
      label="Delete"
      icon={Trash2}
      danger
      title={`Delete ${name}?`}
      onSubmit={() => follow(remove(), backTo).then(() => announce('Deleted. The history can bring it back.'))}
    >
      <p>Past runs stay as they are, and the deletion can be reverted in the history.</p>
    </AskButton>
  );
}

export function MoveButton({ kind, move }: { kind: Kind; move(folder: string): Promise<unknown> }): ReactNode {
  const folders = useFolders(kind);
  return (
    folders.length > 1 && (
      <AskButton label="Move" icon={FolderInput} title="Move to a folder" onSubmit={(text) => move(text('folder'))}>
        <Field label="Folder">
          <Select name="folder" options={folders} />
        </Field>
      </AskButton>
    )
  );
}
