import { realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { messageOf, own, refuse } from '@benchchain/schema';
import { chooserPage } from './chooser-page.js';
import { startCommand } from './command.js';
import { type FolderListing, listFolder, resolveTyped } from './folder-listing.js';
import { type ServedFolder, serveFolder } from './served-folder.js';
import type { UserData } from './user-data.js';
import type { AppWindow } from './window.js';

/** What one window shows: the chooser, or the workspace that it has open. */
export class Desktop {
  #served: ServedFolder | undefined;
  #listing: FolderListing = listFolder(homedir());
  #choosing = false;
  /** Messages are taken one at a time, so that a double click opens a folder once. */
  #work: Promise<unknown> = Promise.resolve();

  readonly #chooserActions: Record<string, (argument: string) => Promise<void>> = {
    open: (path) => this.#open(path),
    browse: (path) => this.#browse(path),
    go: (typed) => this.#browse(resolveTyped(typed, this.#listing.path)),
    create: async (typed) => {
      const path = resolveTyped(typed, this.#listing.path);
      await (await startCommand(['init', path])).end();
      await this.#open(path);
    },
    forget: (path) => {
      this.userData.forget(path);
      return this.#choose();
    },
  };

  constructor(
    private readonly window: AppWindow,
    private readonly userData: UserData,
  ) {}

  start(served: ServedFolder | undefined): void {
    this.#enqueue(() => (served ? this.#adopt(served) : this.#choose()));
    this.window.onMessage((message) => this.#enqueue(() => this.#handle(message)));
  }

  raise(): void {
    this.#enqueue(() => this.window.raise());
  }

  /** Resolves once the window's runs are stopped and cleaned up after. A step for the operator brings a window back. */
  async close(reopen: () => Promise<AppWindow>): Promise<void> {
    await this.window.close();
    await this.#work;
    let reopened: Promise<AppWindow | undefined> | undefined;
    await this.#leave((url) => {
      // Without a window the step waits for `benchchain answer`, or runs out of time.
      reopened = reopen()
        .then((window) => window.show(url).then(() => window))
        .catch(() => undefined);
    });
    await (await reopened)?.close();
  }

  #enqueue(work: () => Promise<void>): void {
    // Where the problem cannot be shown, the window has gone.
    const showProblem = (error: unknown): Promise<void> => this.#choose(messageOf(error)).catch(() => {});
    this.#work = this.#work.then(work).catch(showProblem);
  }

  /** A workspace's pages may ask for the chooser and for nothing else. */
  async #handle(message: string): Promise<void> {
    const [action = '', ...words] = message.split(' ');
    if (action === 'choose') await this.#choose();
    else if (this.#choosing) await own(this.#chooserActions, action)?.(words.join(' '));
  }

  async #choose(problem?: string): Promise<void> {
    this.#choosing = true;
    const view = { recent: this.userData.recent(), listing: this.#listing, current: this.#served, problem };
    await this.window.show(chooserPage(view));
  }

  #browse(path: string): Promise<void> {
    this.#listing = listFolder(path);
    return this.#choose();
  }

  async #open(path: string): Promise<void> {
    const current = this.#served;
    if (current?.root === realpathSync(path)) return this.#show(current);
    if (current?.busy()) refuse('busy', `A run is going in ${current.name}.`, 'Let it end, or cancel it, first.');
    const next = await serveFolder(path, { onWanted: () => this.raise(), onClaimed: () => this.#leave() });
    if (!next) refuse('in-use', `${path} is open in another window, which has been brought to the front.`);
    await this.#adopt(next);
  }

  async #adopt(served: ServedFolder): Promise<void> {
    this.#served = served;
    this.userData.remember(served);
    void served.ended.then(() =>
      this.#enqueue(async () => {
        if (this.#served !== served) return;
        await this.#leave();
        await this.#choose(`The server of ${served.name} has ended. Open the workspace again.`);
      }),
    );
    await this.#show(served);
  }

  #show({ url }: ServedFolder): Promise<void> {
    this.#choosing = false;
    return this.window.show(url);
  }

  async #leave(onAsked?: (url: string) => void): Promise<void> {
    const served = this.#served;
    this.#served = undefined;
    await served?.close(onAsked);
  }
}
