import { PARAMETER } from '@benchchain/chain';
import type { Step, StepKind } from '@benchchain/schema';
import { useCombobox } from 'downshift';
import { type KeyboardEvent, type ReactNode, useLayoutEffect, useRef, useState } from 'react';
import { Badge, type Tone } from '../ui/badge.js';
import { searchFor } from '../ui/search.js';
import { LineText, Sentence } from './sentence.js';
import type { StepLibrary } from './steps.js';

export const KIND_TONES: Record<StepKind, Tone> = { setup: 'plain', action: 'plain', check: 'info' };

const MOST_OFFERED = 8;

interface SentenceInputProps {
  label: string;
  text: string;
  library: StepLibrary;
  invalid: boolean;
  /** `kind` comes with a step that was chosen. */
  onChange(text: string, kind?: StepKind): void;
  /** Keys that the list of sentences did not use. */
  onKeyDown(event: KeyboardEvent): void;
}

/** Selects the next `{parameter}`, so that typing replaces it. */
function selectParameter(input: HTMLInputElement, from: number): boolean {
  const next = [...input.value.matchAll(PARAMETER)].find(({ index }) => index >= from);
  if (next) input.setSelectionRange(next.index, next.index + next[0].length);
  return next !== undefined;
}

/** A line of a test, completed from the steps' sentences. Tab goes from one parameter to the next. */
export function SentenceInput({ label, text, library, invalid, onChange, onKeyDown }: SentenceInputProps): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  const [open, setOpen] = useState(false);
  const [completions, setCompletions] = useState(0);
  const matches = searchFor(text);
  const offered =
    open && library.matcher.match(text).length === 0
      ? library.steps.filter(({ sentence }) => matches(sentence)).slice(0, MOST_OFFERED)
      : [];
  const box = useCombobox<Step>({
    items: offered,
    inputValue: text,
    selectedItem: null,
    isOpen: offered.length > 0,
    defaultHighlightedIndex: 0,
    itemToString: (step) => step?.sentence ?? '',
    // Leaving the input chooses nothing.
    stateReducer: (state, { type, changes }) =>
      type === useCombobox.stateChangeTypes.InputBlur ? { ...changes, selectedItem: state.selectedItem } : changes,
    onIsOpenChange: ({ isOpen }) => setOpen(isOpen),
    onSelectedItemChange({ selectedItem }) {
      if (!selectedItem) return;
      onChange(selectedItem.sentence, selectedItem.kind);
      setCompletions(completions + 1);
    },
  });
  useLayoutEffect(() => {
    if (completions > 0 && input.current) selectParameter(input.current, 0);
  }, [completions]);

  const inputProps = box.getInputProps({
    ref: input,
    'aria-label': label,
    'aria-labelledby': undefined,
    onBlur: () => setOpen(false),
    onChange(event) {
      setOpen(true);
      onChange(event.currentTarget.value);
    },
    onKeyDown(event) {
      if (offered.length > 0 && ['ArrowUp', 'ArrowDown', 'Enter', 'Escape'].includes(event.key) && !event.altKey)
        return;
      Object.assign(event, { preventDownshiftDefault: true });
      const { currentTarget } = event;
      if (event.key === 'Tab' && !event.shiftKey && selectParameter(currentTarget, currentTarget.selectionEnd ?? 0))
        event.preventDefault();
      else onKeyDown(event);
    },
  });
  return (
    <div className="sentence-box">
      <input
        {...inputProps}
        className="input"
        spellCheck={false}
        aria-invalid={invalid || !text}
        placeholder="Type part of a sentence"
        required
      />
      <LineText text={text} matcher={library.matcher} />
      <ul
        {...box.getMenuProps({ 'aria-label': 'Sentences', 'aria-labelledby': undefined })}
        className="options floating"
      >
        {offered.map((step, index) => (
          <li key={step.sentence} {...box.getItemProps({ item: step, index })}>
            <span className="grow clip">
              <Sentence text={step.sentence} />
            </span>
            <Badge tone={KIND_TONES[step.kind]}>{step.kind}</Badge>
          </li>
        ))}
      </ul>
    </div>
  );
}
