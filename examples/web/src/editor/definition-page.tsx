import { subjectKey } from '@benchchain/chain';
import { isTagged, withTag } from '@benchchain/marking';
import { type ReactNode, useMemo } from 'react';
import { useRead } from '../api/reads.js';
import { HistoryList } from '../pages/review/history.js';
import { LinkButton } from '../ui/button.js';
import { capitalised } from '../ui/format.js';
import { linkTo, nounOf } from '../ui/links.js';
import { Loaded } from '../ui/loaded.js';
import { href, Link } from '../ui/location.js';
import { Notice } from '../ui/notice.js';
import { Page, type Tab, Tabs } from '../ui/page.js';
import { DefinitionForm, type DefinitionFormProps, type Editable, type Edited } from './definition-form.js';
import { useUnsaved } from './draft.js';
import { isUsable, Uses } from './uses.js';

interface DefinitionPageProps<K extends Editable>
  extends Pick<DefinitionFormProps<K>, 'kind' | 'name' | 'procedure' | 'form'> {
  blank: Edited<K>;
  /** They act on what is saved, so they are off while there are unsaved changes. */
  actions?(name: string, stored: Edited<K>): ReactNode;
  above?(stored: Edited<K>): ReactNode;
  /** Under the form, while it has no unsaved changes. */
  below?(stored: Edited<K>): ReactNode;
  /** Puts further tabs around the form's. */
  tabs?(form: Tab, name: string): Tab[];
}

/** A definition's form, users and history; without a name, the form that creates one. */
export function DefinitionPage<K extends Editable>(props: DefinitionPageProps<K>): ReactNode {
  const { kind, name, procedure, form, blank } = props;
  const key = subjectKey({ kind, name: name ?? '', procedure });
  if (name !== undefined) return <Existing key={key} {...props} name={name} />;
  return (
    <Page key={key} title={`New ${nounOf(kind)}`} about={procedure && `In ${procedure}`}>
      <DefinitionForm kind={kind} procedure={procedure} form={form} stored={blank} />
    </Page>
  );
}

function Existing<K extends Editable>({
  kind,
  name,
  procedure,
  form,
  actions,
  above,
  below,
  tabs = (own) => [own],
}: DefinitionPageProps<K> & { name: string }): ReactNode {
  const subject = { kind, name, procedure };
  const read = useRead('read_definition', subject);
  const unsaved = useUnsaved().has(subjectKey(subject));
  const definition = read.data?.definition as Edited<K> | undefined;
  // Only a review takes the tag off, so the form does not show it.
  const stored = useMemo(() => definition && withTag(definition, false), [definition]);
  return (
    <Page
      title={name}
      about={
        <>
          {capitalised(nounOf(kind))}
          {procedure && (
            <>
              {' '}
              in{' '}
              <Link to={linkTo({ kind: 'procedure', name: procedure })} className="plain">
                {procedure}
              </Link>
            </>
          )}
          {read.data && (
            <>
              {' '}
              · <code>{read.data.file}</code>
            </>
          )}
        </>
      }
      actions={
        stored &&
        !read.error && (
          <fieldset
            className="row wrap"
            disabled={unsaved}
            title={unsaved ? 'Save or discard your changes first' : undefined}
          >
            {actions?.(name, stored)}
          </fieldset>
        )
      }
    >
      <Loaded read={read}>
        {({ findings }) =>
          definition &&
          stored &&
          (!read.error || unsaved) && (
            <>
              {isTagged(definition) && (
                <Notice tone="agent" actions={<LinkButton to={href('/review', { q: name })}>Review</LinkButton>}>
                  <p>
                    <strong>ai-generated</strong>: an assistant changed this, and nobody has reviewed it yet.
                  </p>
                </Notice>
              )}
              {above?.(stored)}
              <Tabs
                tabs={[
                  ...tabs(
                    {
                      id: 'edit',
                      label: 'Definition',
                      content: (
                        <>
                          <DefinitionForm {...subject} form={form} stored={stored} findings={findings} />
                          {!unsaved && below?.(stored)}
                        </>
                      ),
                    },
                    name,
                  ),
                  ...(isUsable(kind)
                    ? [
                        {
                          id: 'uses',
                          label: 'What uses this',
                          content: <Uses kind={kind} name={name} procedure={procedure} />,
                        },
                      ]
                    : []),
                  { id: 'history', label: 'History', content: <HistoryList subject={subject} /> },
                ]}
              />
            </>
          )
        }
      </Loaded>
    </Page>
  );
}
