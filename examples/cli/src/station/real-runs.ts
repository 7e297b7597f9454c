import { once } from 'node:events';
import { modeOf, startRun, type Workbench } from '@benchchain/operations';
import { forkRun } from '../run/detached.js';

/**
 * Gives each real run a process of its own, where no heavy call to the server can delay an instrument or a time-out.
 * The workbench still owns the run, so `stopOwnedRuns` stops it and waits for its clean-up.
 */
export function launchRealRunsApart(workbench: Workbench, root: string): NonNullable<Workbench['launch']> {
  return async (request, actor) => {
    const model = await workbench.store.model();
    const bench = request.bench === undefined ? undefined : model.require('bench', request.bench).definition;
    if (modeOf(request, bench) !== 'real' || actor.kind === 'assistant')
      return (await startRun({ ...workbench, actor }, request)).id;

    const { child, id } = forkRun(root, { request, actor, tied: true });
    child.stderr?.pipe(process.stderr, { end: false });
    // The callback takes the error of a channel that has just closed.
    const run = { stop: (reason: string): void => void child.send(reason, () => {}), finished: once(child, 'exit') };
    const release = (): boolean => workbench.owned.delete(run);
    workbench.owned.add(run);
    run.finished.then(release, release);
    return id;
  };
}
