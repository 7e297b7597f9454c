import { type ReactNode, useState } from 'react';
import { Button } from './button.js';

/** How much of a list to ask for, and the foot that asks for more. */
export function useLimit(first: number): [number, (more: unknown) => ReactNode] {
  const [limit, setLimit] = useState(first);
  const foot = (more: unknown): ReactNode =>
    Boolean(more) && (
      <div className="table-foot">
        <Button variant="quiet" onClick={() => setLimit(Math.min(limit * 4, 100_000))}>
          Show more
        </Button>
      </div>
    );
  return [limit, foot];
}
