import type { Accepts, Question } from '@benchchain/dryrun';
import type { Literal } from '@benchchain/schema';
import { useMutation } from '@tanstack/react-query';
import { type KeyboardEvent, type ReactNode, useEffect, useRef, useState } from 'react';
import { call } from '../api/client.js';
import type { Editing } from '../forms/bind.js';
import { TextInput } from '../forms/inputs.js';
import { blankOf, ValueInput } from '../forms/value-input.js';
import { Button, once } from '../ui/button.js';
import { duration } from '../ui/format.js';
import { Media } from '../ui/media.js';
import { Failure } from '../ui/notice.js';
import { type Choice, choicesOf } from './choices.js';
import { Occurrences } from './occurrences.js';

type Asked = Question & { answer_with: string };

/** A question to a person. Give it the question's id as its key, so that nothing typed carries over. */
export function Prompt({ question }: { question: Asked }): ReactNode {
  const { id, title, text, step, accepts, default_button, timeout_ms, picture, video } = question;
  const [value, setValue] = useState(() => firstValue(accepts));
  const form = useRef<HTMLFormElement>(null);
  const answer = useMutation({
    mutationFn: ({ button, ...choice }: Choice) =>
      call('respond', { question_id: id, button, value: choice.value ?? value }),
  });
  const press = (choice: Choice): void => {
    if (!answer.isPending && !answer.isSuccess) answer.mutate(choice);
  };
  // Never a button: Enter, meant for the question before, must not give a verdict.
  useEffect(() => {
    const focus = (): void => (form.current?.querySelector<HTMLElement>('input, select') ?? form.current)?.focus();
    // A dialog around the prompt opens after this effect, and takes the focus when it does.
    queueMicrotask(focus);
  }, []);
  const choices = choicesOf(question, value);
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === 'Enter' && event.target instanceof Element && event.target.closest('button, a')) return;
    const choice = choices.find(({ key }) => key === event.key);
    if (choice || event.key === 'Enter') event.preventDefault();
    if (choice && !event.repeat) press(choice);
  };

  return (
    <form ref={form} className="prompt large stack" aria-label="Prompt" tabIndex={-1} onKeyDown={onKeyDown}>
      <div aria-live="assertive">
        <p className="muted">{title ?? step}</p>
        <h2>{text}</h2>
      </div>
      {picture && <Media path={picture} label={`Picture for: ${text}`} />}
      {video &&
        (/^https?:/.test(video) ? (
          <a href={video} target="_blank" rel="noreferrer">
            Open the video
          </a>
        ) : (
          <Media path={video} label={`Video for: ${text}`} video />
        ))}
      {choices[0]?.value === undefined && <Answer question={question} value={value} onChange={setValue} />}
      <Failure error={answer.error} />
      <div className="row wrap">
        {choices.map((choice) => (
          <Button
            key={choice.label}
            variant={choice.key === 'Enter' ? 'primary' : undefined}
            aria-keyshortcuts={choice.key}
            onClick={once(() => press(choice))}
          >
            {choice.label}
            <kbd aria-hidden>{choice.key}</kbd>
          </Button>
        ))}
        {timeout_ms !== undefined && (
          <span className="muted">
            {default_button ? `${default_button} is pressed` : 'This ends'} by itself after {duration(timeout_ms)}.
          </span>
        )}
      </div>
    </form>
  );
}

function firstValue(accepts: Accepts): Literal | undefined {
  if (accepts.type === 'confirm') return undefined;
  if (accepts.type === 'occurrences') return [];
  return accepts.default === undefined ? blankOf(accepts) : String(accepts.default);
}

function Answer({ question, ...editing }: { question: Asked } & Editing<Literal | undefined>): ReactNode {
  const { accepts, point, kind, sensitive, answer_with } = question;
  const label = kind === 'serial' ? 'Serial number' : (point ?? 'Answer');
  if (accepts.type === 'confirm') return null;
  if (accepts.type === 'occurrences') return <Occurrences {...editing} of={accepts.of} point={label} />;
  if (sensitive && accepts.type === 'text')
    return <TextInput type="password" aria-label={label} value={String(editing.value)} onChange={editing.onChange} />;
  const limited = accepts.min !== undefined || accepts.max !== undefined;
  const hint = limited
    ? `Takes ${answer_with}.`
    : kind === 'read' && accepts.type === 'number'
      ? 'Type OL if the instrument is out of range.'
      : undefined;
  return <ValueInput {...editing} label={label} type={accepts} options={accepts.options} hint={hint} />;
}
