import { Copy } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Tone } from './badge.js';
import { IconButton } from './button.js';
import { useLimit } from './more.js';
import { announce, announceFailure } from './toasts.js';

export function Copyable({ text }: { text: string }): ReactNode {
  const copy = (): Promise<void> =>
    navigator.clipboard.writeText(text).then(() => announce('Copied.'), announceFailure);
  return (
    <div className="code">
      <pre>{text}</pre>
      <IconButton icon={Copy} label="Copy" onClick={copy} />
    </div>
  );
}

/** Added lines are blue: green would say that they are right. */
const SIGNS: Record<string, Tone> = { '+': 'info', '-': 'bad' };

export function Diff({ diff }: { diff: string }): ReactNode {
  const [limit, more] = useLimit(200);
  const lines = diff.split('\n');
  return (
    <>
      <pre className="diff">
        {lines.slice(0, limit).map((line, index) => (
          <span key={index} data-tone={SIGNS[line.charAt(0)]}>
            {`${line.charAt(0)} ${line.slice(1)}`}
          </span>
        ))}
      </pre>
      {more(lines.length > limit)}
    </>
  );
}
