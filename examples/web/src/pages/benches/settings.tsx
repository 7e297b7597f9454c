import { isRecord, type Literal } from '@benchchain/schema';
import { Pencil } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Fields } from '../../api/operations.js';
import type { Editing } from '../../forms/bind.js';
import { LITERAL_COLUMN } from '../../forms/literal-input.js';
import { MapRows } from '../../forms/rows.js';
import { IconButton } from '../../ui/button.js';
import { FormDialog } from '../../ui/dialog.js';

type Keys = Record<string, Literal>;

export function inWords(value: Literal): string {
  if (Array.isArray(value)) return `[${value.map(inWords).join(', ')}]`;
  return isRecord(value)
    ? Object.entries(value)
        .map(([key, item]) => `${key}: ${isRecord(item) ? `{${inWords(item)}}` : inWords(item)}`)
        .join(', ')
    : value;
}

interface SettingsProps extends Editing<Keys> {
  title: string;
  about?: string;
  /** The keys that the driver takes. */
  keys?: Fields<'list_drivers'>['drivers'][number]['row_keys'];
  /** Offers ready settings. */
  offers?(take: (settings: Keys) => void): ReactNode;
}

/** The keys that belong to a driver: on one line, and in a dialog to edit them. */
export function Settings({ title, about, keys = [], value, onChange, offers }: SettingsProps): ReactNode {
  const [edited, setEdited] = useState<Keys>();
  const missing = keys.filter(({ name, required }) => required && !(name in value));
  return (
    <div className="row">
      <IconButton
        icon={Pencil}
        label={`Edit: ${title}`}
        onClick={() => setEdited({ ...value, ...Object.fromEntries(missing.map(({ name }) => [name, ''])) })}
      />
      <code className="grow prose">{inWords(value)}</code>
      {edited && (
        <FormDialog
          wide
          title={title}
          submit="Apply"
          onClose={() => setEdited(undefined)}
          onSubmit={async () => onChange(edited)}
        >
          <p className="muted">
            {about}{' '}
            {keys.length > 0 &&
              `It takes: ${keys.map(({ name, options }) => (options ? `${name} (${options.join(' or ')})` : name)).join(', ')}.`}
          </p>
          <div className="panel">
            <MapRows<Literal>
              noun="setting"
              keyTitle="Setting"
              suggestions={keys.map(({ name }) => name)}
              value={edited}
              onChange={setEdited}
              blank=""
              columns={[LITERAL_COLUMN]}
            />
          </div>
          {offers?.(setEdited)}
        </FormDialog>
      )}
    </div>
  );
}
