import { useCombobox } from 'downshift';
import { Search } from 'lucide-react';
import { type ReactNode, useEffect, useMemo, useState } from 'react';
import { ALL } from '../api/client.js';
import { useRead } from '../api/reads.js';
import { Button } from '../ui/button.js';
import { Dialog } from '../ui/dialog.js';
import { linkTo } from '../ui/links.js';
import { href, navigate } from '../ui/location.js';
import { searchFor } from '../ui/search.js';
import { PLACES } from './sections.js';

interface Found {
  label: string;
  what: string;
  to(): string;
}

const MOST_SHOWN = 12;

/** Ctrl+K goes to anything by name, and "/" to the page's own search. */
export function Finder(): ReactNode {
  const [open, setOpen] = useState(false);
  useEffect(() => {
    const onKeyDown = (event: KeyboardEvent): void => {
      const typing = event.target instanceof Element && event.target.closest('input, textarea, select');
      if (document.querySelector('dialog')) return;
      if (event.key === 'k' && (event.ctrlKey || event.metaKey)) setOpen(true);
      else if (event.key === '/' && !typing) document.querySelector<HTMLElement>('input[type=search]')?.focus();
      else return;
      event.preventDefault();
    };
    addEventListener('keydown', onKeyDown);
    return () => removeEventListener('keydown', onKeyDown);
  }, []);
  return (
    <>
      <Button className="button finder" icon={Search} onClick={() => setOpen(true)}>
        <span className="grow" style={{ textAlign: 'left' }}>
          Go to…
        </span>
        <kbd>Ctrl K</kbd>
      </Button>
      {open && <FinderDialog onClose={() => setOpen(false)} />}
    </>
  );
}

function useEverything(): Found[] {
  const procedures = useRead('list_procedures', ALL).data?.procedures;
  const cases = useRead('list_test_cases', ALL).data?.cases;
  const steps = useRead('list_steps', ALL).data?.steps;
  const points = useRead('list_data_points', ALL).data?.data_points;
  const types = useRead('list_record_types', ALL).data?.record_types;
  return useMemo(
    () => [
      ...PLACES.map(({ label, path }) => ({ label, what: 'Page', to: () => path })),
      ...(procedures ?? []).map(({ name }) => ({
        label: name,
        what: 'Procedure',
        to: () => linkTo({ kind: 'procedure', name }),
      })),
      ...(points ?? []).map(({ name }) => ({
        label: name,
        what: 'Data point',
        to: () => linkTo({ kind: 'point', name }),
      })),
      ...(types ?? []).map(({ name }) => ({
        label: name,
        what: 'Record type',
        to: () => linkTo({ kind: 'type', name }),
      })),
      ...(cases ?? []).map(({ name, procedure }) => ({
        label: name,
        what: `Case in ${procedure}`,
        to: () => linkTo({ kind: 'case', name, procedure }),
      })),
      ...(steps ?? []).map(({ sentence }) => ({
        label: sentence,
        what: 'Step',
        to: () => linkTo({ kind: 'step', name: sentence }),
      })),
    ],
    [procedures, cases, steps, points, types],
  );
}

function FinderDialog({ onClose }: { onClose(): void }): ReactNode {
  const [text, setText] = useState('');
  const matches = searchFor(text);
  const found = useEverything()
    .filter(({ label, what }) => matches(`${label} ${what}`))
    .slice(0, MOST_SHOWN);
  const serial = text.trim();
  if (serial)
    found.push({ label: `Runs of the unit ${serial}`, what: 'Serial number', to: () => href('/runs', { serial }) });
  const box = useCombobox<Found>({
    items: found,
    isOpen: true,
    inputValue: text,
    defaultHighlightedIndex: 0,
    stateReducer: (state, { type, changes }) => (type === useCombobox.stateChangeTypes.InputBlur ? state : changes),
    onSelectedItemChange({ selectedItem }) {
      onClose();
      if (selectedItem) navigate(selectedItem.to());
    },
  });
  const label = { 'aria-label': 'Go to', 'aria-labelledby': undefined };
  return (
    <Dialog title="Go to" onClose={onClose}>
      <input
        {...box.getInputProps({
          ...label,
          onChange: (event) => setText(event.currentTarget.value),
          onKeyDown: ({ key }) => key === 'Escape' && onClose(),
        })}
        className="input"
        placeholder="A page, a test case, a step, a data point or a serial number"
      />
      <ul {...box.getMenuProps(label)} className="options">
        {found.map((item, index) => (
          <li key={index} {...box.getItemProps({ item, index })}>
            <span className="grow clip">{item.label}</span>
            <span className="muted clip">{item.what}</span>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
