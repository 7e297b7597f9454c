import { describeProgress } from '@benchchain/dryrun';
import { Ban } from 'lucide-react';
import type { ReactNode } from 'react';
import { call } from '../api/client.js';
import type { Fields } from '../api/operations.js';
import { useRead } from '../api/reads.js';
import { Button } from '../ui/button.js';
import { Meter } from '../ui/facts.js';
import { announceFailure } from '../ui/toasts.js';

export type LiveRun = NonNullable<Fields<'watch_run'>['run']>;

/** The workspace's latest run. A process that dies writes nothing, so it is also asked for now and then. */
export function useLiveRun(): LiveRun | undefined {
  return useRead('watch_run', {}, { refetchInterval: 3000 }).data?.run ?? undefined;
}

export function RunProgress({ run: { progress, stop } }: { run: LiveRun }): ReactNode {
  return (
    <div className="stack tight">
      <Meter label={`${progress.done} of ${progress.total}`} total={progress.total} parts={[['info', progress.done]]} />
      <p className="muted">{stop ? `Stopping and cleaning up: ${stop}.` : describeProgress(progress)}</p>
    </div>
  );
}

export function CancelRun(): ReactNode {
  return (
    <Button variant="danger" icon={Ban} onClick={() => call('stop_run', {}).catch(announceFailure)}>
      Cancel the run
    </Button>
  );
}
