import { KINDS, type Kind, nameOf } from '@benchchain/schema';
import type { UseQueryResult } from '@tanstack/react-query';
import { FolderPlus, type LucideIcon, Pencil, Plus } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { call } from '../api/client.js';
import { act } from '../api/reads.js';
import { Field, TextInput } from '../forms/inputs.js';
import { LinkButton } from '../ui/button.js';
import { AskButton } from '../ui/dialog.js';
import { linkTo, PATHS } from '../ui/links.js';
import { Loaded } from '../ui/loaded.js';
import { href, Link, useLocation } from '../ui/location.js';
import { Empty } from '../ui/notice.js';
import { Page } from '../ui/page.js';
import { type Column, Table } from '../ui/table.js';
import { DeleteButton, follow, useFolders } from './actions.js';
import type { Leaf } from './outline.js';
import { Pane } from './pane.js';
import { Sentence } from './sentence.js';
import { Tags, Unreviewed } from './tags.js';

type Listed = ({ name: string } | { sentence: string }) & { file?: string; description?: string; tags?: string[] };

interface CollectionProps<Item, List> {
  kind: Kind;
  title: string;
  icon: LucideIcon;
  /** What such a thing is, in a sentence. */
  about: string;
  read: UseQueryResult<List>;
  items(list: List): readonly Item[];
  columns: readonly Column<NoInfer<Item>>[];
  /** What a definition holds, such as a procedure's cases. */
  inside?: ReadonlyMap<string, Leaf['children']>;
  /** The key of the row that is open, where it is one of those inside. */
  selected?: string;
  /** The page of the definition that is open, or being created. */
  children: ReactNode;
}

const nameIn = (item: Listed): string => nameOf(item as Parameters<typeof nameOf>[0]);

/** All definitions of one kind: a tree, and beside it the one that is open or else a table of them. */
export function Collection<Item extends Listed, List>(props: CollectionProps<Item, List>): ReactNode {
  const { kind, title, read, items, inside, selected, children } = props;
  const { params } = useLocation();
  const folders = useFolders(kind);
  const leaves = useMemo(
    () =>
      (read.data ? items(read.data) : []).map((item): Leaf => {
        const name = nameIn(item);
        const file = item.file ?? `${KINDS[kind].folder}/`;
        return {
          key: name,
          label: name,
          file,
          to: linkTo({ kind, name }),
          keywords: [item.description, item.tags].join(' '),
          aside: <Unreviewed tags={item.tags} />,
          children: inside && (inside.get(name) ?? []),
        };
      }),
    [read.data, inside],
  );
  return (
    <div className="split">
      {(leaves.length > 0 || folders.length > 1) && (
        <Pane kind={kind} title={title} leaves={leaves} selected={selected ?? params.name} holder={params.name} />
      )}
      {params.name || params.new ? children : <FolderPage {...props} />}
    </div>
  );
}

function FolderPage<Item extends Listed, List>({
  kind,
  title,
  icon,
  about,
  read,
  items,
  columns,
}: CollectionProps<Item, List>): ReactNode {
  const { folder } = useLocation().params;
  const { noun, folder: root } = KINDS[kind];
  const folders = kind === 'procedure' || kind === 'step';
  const named: Column<Item> = {
    title: kind === 'step' ? 'Sentence' : 'Name',
    width: kind === 'step' ? '48%' : undefined,
    cell: (item) => (
      <Link className={kind === 'step' ? 'quiet' : undefined} to={linkTo({ kind, name: nameIn(item) })}>
        <Sentence text={nameIn(item)} />
      </Link>
    ),
  };
  return (
    <Page
      title={folder?.slice(root.length + 1) ?? title}
      about={folder ? `Folder of ${title.toLowerCase()}` : about}
      actions={
        <>
          {folder && <FolderActions kind={kind} path={folder} />}
          {folders && (
            <AskButton
              label="New folder"
              icon={FolderPlus}
              title="New folder"
              submit="Create"
              onSubmit={(text) => act('create_folder', { path: `${folder ?? root}/${text('name')}` })}
            >
              <Field label="Name">
                <TextInput name="name" required />
              </Field>
            </AskButton>
          )}
          <LinkButton variant="primary" icon={Plus} to={href(PATHS[kind], { new: kind, folder })}>
            New {noun}
          </LinkButton>
        </>
      }
    >
      <Loaded read={read}>
        {(list) => (
          <div className="panel">
            <Table
              label={`Table of ${title.toLowerCase()}`}
              rows={items(list).filter(({ file }) => !folder || file?.startsWith(`${folder}/`))}
              empty={
                <Empty icon={icon} title={`No ${title.toLowerCase()} ${folder ? 'in this folder' : 'yet'}`}>
                  Create the first one here, or <Link to="/assistant">let an assistant write it</Link>.
                </Empty>
              }
              columns={[named, ...columns, { title: 'Tags', cell: ({ tags }) => <Tags tags={tags} /> }]}
            />
          </div>
        )}
      </Loaded>
    </Page>
  );
}

function FolderActions({ kind, path }: { kind: Kind; path: string }): ReactNode {
  const root = `${KINDS[kind].folder}/`;
  const rename = (new_path: string): Promise<void> =>
    follow(call('rename_folder', { path, new_path }), href(PATHS[kind], { folder: new_path }));
  return (
    <>
      <AskButton
        label="Rename"
        icon={Pencil}
        title="Rename or move the folder"
        onSubmit={(text) => rename(root + text('path'))}
      >
        <Field label="Path" hint="Divide folders with /.">
          <TextInput name="path" required defaultValue={path.slice(root.length)} />
        </Field>
      </AskButton>
      <DeleteButton name={path} remove={() => call('delete_folder', { path })} backTo={PATHS[kind]} />
    </>
  );
}
