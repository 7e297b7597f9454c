import * as fs from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { MODEL_FOLDERS } from '@benchchain/chain';
import { SETTINGS_FILE } from '@benchchain/schema';
import type { Loader } from './loader.js';

/** With more events than this, the kernel may have dropped some. */
const MOST_EVENTS = 4_000;

/**
 * Tells a loader which files to look at, so that a call costs the same in a workspace of any size. It is exact only
 * on Linux, where the kernel queues an event before the write returns.
 */
export class Watcher {
  readonly #watchers = new Map<string, fs.FSWatcher>();
  readonly #touched = new Set<string>();
  #events = 0;
  #needsScan = true;

  constructor(
    private readonly root: string,
    private readonly loader: Loader,
  ) {}

  /** Lets queued events in. The first turn may start after the loop has already polled, hence two. */
  async drain(): Promise<void> {
    await setImmediate();
    await setImmediate();
  }

  update(): void {
    const touched = [...this.#touched];
    const overflowed = this.#events > MOST_EVENTS;
    this.#touched.clear();
    this.#events = 0;
    if (!this.#needsScan && !overflowed && touched.every((path) => !this.#watchers.has(path) && this.loader.load(path)))
      return;
    this.close();
    this.#needsScan = false;
    this.loader.scan((folder) => this.#watch(folder));
  }

  close(): void {
    for (const watcher of this.#watchers.values()) watcher.close();
    this.#watchers.clear();
    this.#needsScan = true;
  }

  #watch(folder: string): void {
    try {
      const watcher = fs.watch(join(this.root, folder), { persistent: false }, (_, name) => {
        const path = folder ? `${folder}/${name}` : `${name}`;
        this.#events++;
        if (concernsModel(path)) this.#touched.add(path);
      });
      this.#watchers.set(
        folder,
        watcher.on('error', () => this.close()),
      );
    } catch (error) {
      // Out of watches, every call scans: slower, and still right.
      this.#needsScan ||= (error as NodeJS.ErrnoException).code !== 'ENOENT';
    }
  }
}

function concernsModel(path: string): boolean {
  return (
    path === SETTINGS_FILE ||
    path === 'local' ||
    MODEL_FOLDERS.some((folder) => path === folder || path.startsWith(`${folder}/`))
  );
}
