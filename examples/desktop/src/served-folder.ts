import { basename } from 'node:path';
import { latestRun, openQuestion } from '@benchchain/operations';
import { isRefusal } from '@benchchain/schema';
import { Lock, Workspace } from '@benchchain/workspace';
import { type RunningCommand, startCommand } from './command.js';

/** A workspace that this window has to itself, and the server behind it. */
export interface ServedFolder {
  root: string;
  name: string;
  url: string;
  /** Resolves when the server has ended, asked or not. */
  ended: Promise<unknown>;
  /** Whether a run is going that would be lost sight of, or stopped, by leaving. */
  busy(): boolean;
  /** Stops the server's runs and waits for their clean-up. `onAsked` is called if that has a step for the operator. */
  close(onAsked?: (url: string) => void): Promise<void>;
}

const LOOK_EVERY_MS = 250;

export interface ServeHooks {
  /** Another start of the app asked for this folder. */
  onWanted(): void;
  /** The folder is this window's, and its server is about to take a port. */
  onClaimed?(): Promise<void>;
}

/** Undefined where another window has the folder; that window then has its `onWanted` called. */
export async function serveFolder(
  folder: string,
  { onWanted, onClaimed }: ServeHooks,
): Promise<ServedFolder | undefined> {
  const workspace = new Workspace(folder);
  const lock = new Lock(() => workspace.files.local('desktop.lock'));
  const wishes = workspace.state.collection<boolean>('desktop');
  let looking: NodeJS.Timeout | undefined;
  const release = (): void => {
    clearInterval(looking);
    lock.close();
    workspace.close();
  };
  try {
    if (!lock.tryAcquire()) {
      wishes.put('raise', true);
      release();
      return undefined;
    }
    const { name = basename(workspace.root) } = (await workspace.model()).settings;
    await onClaimed?.();
    const server = await startServer(workspace.root);
    looking = setInterval(() => {
      if (!wishes.get('raise')) return;
      wishes.delete('raise');
      onWanted();
    }, LOOK_EVERY_MS);
    return {
      root: workspace.root,
      name,
      url: server.fields.url,
      ended: server.exited,
      busy() {
        const run = latestRun(workspace);
        return run !== undefined && !run.outcome && (run.mode === 'real' || run.started_by.channel === 'web');
      },
      close(onAsked) {
        const question = (): string | undefined => openQuestion(latestRun(workspace))?.id;
        const abandoned = question();
        clearInterval(looking);
        looking = setInterval(() => {
          if ([undefined, abandoned].includes(question())) return;
          clearInterval(looking);
          onAsked?.(server.fields.url);
        }, LOOK_EVERY_MS);
        return server.end().then(release);
      },
    };
  } catch (error) {
    release();
    throw error;
  }
}

/** Prefers the usual port, which clients have in their settings and under which the pages keep theirs. */
function startServer(root: string): Promise<RunningCommand<{ url: string }>> {
  const serve = (...flags: string[]) => startCommand<{ url: string }>(['serve', '-w', root, ...flags]);
  return serve().catch((error: unknown) =>
    isRefusal(error) && error.reasons[0]?.code === 'in-use' ? serve('--port', '0') : Promise.reject(error),
  );
}
