import { X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Badge } from '../ui/badge.js';
import { type Controlled, TextInput } from './inputs.js';

type ChipsProps = Controlled<'input', string[]> & { suggestions?: readonly string[]; onChange(value: string[]): void };

/** A list of short texts. Enter, or leaving the input, adds what was typed. */
export function Chips({ value = [], onChange, ...props }: ChipsProps): ReactNode {
  const [text, setText] = useState('');
  const add = (): void => {
    if (text.trim()) onChange([...new Set([...value, text.trim()])]);
    setText('');
  };
  return (
    <div className="input chips">
      {value.map((chip) => (
        <Badge key={chip}>
          {chip}
          <button
            type="button"
            aria-label={`Remove ${chip}`}
            onClick={() => onChange(value.filter((other) => other !== chip))}
          >
            <X />
          </button>
        </Badge>
      ))}
      <TextInput
        {...props}
        className=""
        value={text}
        onChange={setText}
        onBlur={add}
        onKeyDown={(event) => {
          if (event.key === 'Backspace' && !text) onChange(value.slice(0, -1));
          if (event.key !== 'Enter') return;
          event.preventDefault();
          add();
        }}
      />
    </div>
  );
}
