import { type Line, lineKind, lineText, STEP_KINDS } from '@benchchain/schema';
import { ArrowDown, ArrowUp, Plus, SquareArrowOutUpRight, X } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useRef } from 'react';
import { flushSync } from 'react-dom';
import { Select } from '../forms/inputs.js';
import { Button, IconButton } from '../ui/button.js';
import { linkTo, PATHS } from '../ui/links.js';
import { href, navigate } from '../ui/location.js';
import { FindingLine, type Remark } from './findings.js';
import { KIND_TONES, SentenceInput } from './sentence-input.js';
import { useSteps } from './steps.js';

interface LinesProps {
  /** Names the list, such as "Steps". */
  label: string;
  value: readonly Line[] | undefined;
  onChange(lines: Line[]): void;
  findingsAt(index: number): readonly Remark[];
}

/** Enter adds a line, Backspace removes an empty one, the arrows move between lines, and with Alt move the line. */
export function Lines({ label, value: lines = [], onChange, findingsAt }: LinesProps): ReactNode {
  const library = useSteps();
  const list = useRef<HTMLOListElement>(null);
  const focus = (index: number): void => list.current?.querySelectorAll('input')[index]?.focus();
  const change = (next: Line[], focused: number): void => {
    flushSync(() => onChange(next));
    focus(Math.max(0, focused));
  };
  const insert = (index: number): void => change(lines.toSpliced(index, 0, { action: '' }), index);
  const remove = (index: number): void => change(lines.toSpliced(index, 1), index - 1);
  const move = (index: number, to: number): void => {
    if (to >= 0 && to < lines.length) change(lines.toSpliced(index, 1).toSpliced(to, 0, lines[index] as Line), to);
  };
  const onKeyDown = (event: KeyboardEvent, index: number, text: string): void => {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (step && event.altKey) move(index, index + step);
    else if (step) focus(index + step);
    else if (event.key === 'Enter') insert(index + 1);
    else if (event.key === 'Backspace' && !text && !event.repeat) remove(index);
    else return;
    event.preventDefault();
  };

  return (
    <div className="lines">
      <ol ref={list} aria-label={label}>
        {lines.map((line, index) => {
          const [kind, text, name] = [lineKind(line), lineText(line), `${label}, line ${index + 1}`];
          const step = library.matcher.match(text)[0]?.step;
          const findings = text ? findingsAt(index) : [];
          const type = (next: string, chosen = library.matcher.match(next)[0]?.step.kind ?? kind): void =>
            onChange(lines.with(index, { [chosen]: next }));
          return (
            <li key={index} className="line">
              <span className="number">{index + 1}</span>
              <Select
                aria-label={`Kind of ${name}`}
                data-tone={KIND_TONES[kind]}
                options={STEP_KINDS}
                value={kind}
                onChange={(next) => type(text, next)}
              />
              <SentenceInput
                label={name}
                text={text}
                library={library}
                invalid={findings.some(({ severity }) => severity === 'error')}
                onChange={type}
                onKeyDown={(event) => onKeyDown(event, index, text)}
              />
              <span className="tools">
                <IconButton
                  icon={step ? SquareArrowOutUpRight : Plus}
                  label={step ? 'Open the step' : 'Create a step for this sentence'}
                  onClick={() =>
                    navigate(
                      step
                        ? linkTo({ kind: 'step', name: step.sentence })
                        : href(PATHS.step, { new: 'step', sentence: text, kind }),
                    )
                  }
                />
                <IconButton
                  icon={ArrowUp}
                  label="Move up (Alt+↑)"
                  tabIndex={-1}
                  onClick={() => move(index, index - 1)}
                />
                <IconButton
                  icon={ArrowDown}
                  label="Move down (Alt+↓)"
                  tabIndex={-1}
                  onClick={() => move(index, index + 1)}
                />
                <IconButton icon={X} label={`Remove ${name}`} onClick={() => remove(index)} />
              </span>
              {findings.map((finding, at) => (
                <FindingLine key={at} finding={finding} />
              ))}
            </li>
          );
        })}
      </ol>
      <Button variant="quiet" icon={Plus} aria-label={`Add a line to ${label}`} onClick={() => insert(lines.length)}>
        Add a line
      </Button>
    </div>
  );
}
