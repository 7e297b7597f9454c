import { setImmediate } from 'node:timers/promises';

// The process that reads a long history may be conducting a real run, whose timers and instruments must not wait for it.

const SLICE_MS = 5;

/** A process has one event loop, so all long work in it shares one slice. */
let sliceEnds = 0;

/** Calls `visit` on each item in turn, and lets the event loop turn every few milliseconds. */
export async function forEachPaced<T>(items: Iterable<T>, visit: (item: T) => unknown): Promise<void> {
  for (const item of items) {
    const visited = visit(item);
    if (visited instanceof Promise) await visited;
    if (performance.now() < sliceEnds) continue;
    await setImmediate();
    sliceEnds = performance.now() + SLICE_MS;
  }
}
