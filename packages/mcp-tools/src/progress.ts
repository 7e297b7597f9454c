import type { Waiting } from './guards/timing.js';

type ProgressToken = string | number;

interface ProgressNotification {
  method: 'notifications/progress';
  params: { progressToken: ProgressToken; progress: number; message: string };
}

/** Progress may be sent only to a client that asked for it with a token. */
export function progressTo(
  progressToken: ProgressToken | undefined,
  send: (notification: ProgressNotification) => Promise<void>,
): Waiting['onProgress'] {
  if (progressToken === undefined) return undefined;
  return (progress) => {
    const params = { progressToken, progress, message: `Still working after ${progress} s.` };
    // A client that has gone needs no progress.
    send({ method: 'notifications/progress', params }).catch(() => {});
  };
}
