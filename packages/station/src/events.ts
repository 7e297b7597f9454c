import type { Handler } from 'hono';
import { streamSSE } from 'hono/streaming';
import type { StationEnv } from './callers.js';
import type { ChangeFeed } from './change-feed.js';

/** Proxies close a connection that says nothing. */
const HEARTBEAT_MS = 15_000;

/** Server-sent events that say what changed and nothing of its content, so every role may have them. */
export function eventStream(feed: ChangeFeed): Handler<StationEnv> {
  return (c) =>
    streamSSE(c, async (stream) => {
      let end = (): void => {};
      const ended = new Promise<void>((resolve) => {
        end = resolve;
      });
      stream.onAbort(end);
      const send = (text: string): void => void (c.var.stillValid() ? stream.write(text) : end());
      const unsubscribe = await feed.subscribe((changed) =>
        send(`event: change\ndata: ${JSON.stringify({ changed })}\n\n`),
      );
      const heartbeat = setInterval(send, HEARTBEAT_MS, ':\n\n').unref();
      send('event: ready\ndata: {}\n\n');
      await ended;
      clearInterval(heartbeat);
      unsubscribe();
    });
}
