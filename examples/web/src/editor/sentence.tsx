import { type Matcher, PARAMETER, parseTemplate } from '@benchchain/chain';
import type { ReactNode } from 'react';

function marked(pieces: readonly string[]): ReactNode {
  return (
    <span className="sentence">
      {pieces.map((piece, index) => (index % 2 ? <var key={index}>{piece}</var> : piece))}
    </span>
  );
}

/** A step's sentence with its parameters marked. */
export function Sentence({ text }: { text: string }): ReactNode {
  return marked(text.split(PARAMETER).map((piece, index) => (index % 2 ? `{${piece}}` : piece)));
}

/** A line with the values marked that it gives to its step. */
export function LineText({ text, matcher }: { text: string; matcher: Matcher }): ReactNode {
  const [match, other] = matcher.match(text);
  if (!match || other) return marked([text]);
  return marked(
    parseTemplate(match.step.sentence).literals.flatMap((literal, index) => [literal, match.values[index] ?? '']),
  );
}
