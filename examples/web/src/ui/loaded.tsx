import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Button } from './button.js';
import { Failure } from './notice.js';

/** Shows a read once it has come. What was read before stays in view, under the reason, if reading again fails. */
export function Loaded<T>({
  read,
  children,
}: {
  read: UseQueryResult<T>;
  children: (data: T) => ReactNode;
}): ReactNode {
  return (
    <>
      <Failure error={read.error} actions={<Button onClick={() => read.refetch()}>Try again</Button>} />
      {read.data !== undefined && children(read.data)}
      {read.isPending && (
        <p className="loading" aria-busy="true">
          Loading…
        </p>
      )}
    </>
  );
}
