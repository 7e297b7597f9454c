import { AI_TAG } from '@benchchain/schema';
import type { ReactNode } from 'react';
import { binder, type Editing } from '../forms/bind.js';
import { Chips } from '../forms/chips.js';
import { Field, TextArea, TextInput } from '../forms/inputs.js';
import { useTags } from './tags.js';

interface Described {
  name?: string;
  description?: string;
  tags?: string[];
}

/** What every definition has. `children` are further fields for the first row. */
export function AboutFields<T extends Described>({
  nameless,
  mono,
  children,
  ...editing
}: Editing<T> & { nameless?: boolean; mono?: boolean; children?: ReactNode }): ReactNode {
  const bind = binder(editing as Editing<Described>);
  return (
    <>
      <div className="fields">
        {!nameless && (
          <Field label="Name">
            <TextInput required mono={mono} autoFocus={!editing.value.name} {...bind('name')} />
          </Field>
        )}
        {children}
        <Field label="Tags">
          <Chips suggestions={useTags().flatMap(({ name }) => (name === AI_TAG ? [] : name))} {...bind('tags')} />
        </Field>
      </div>
      <Field label="Description">
        <TextArea rows={1} {...bind('description')} />
      </Field>
    </>
  );
}
