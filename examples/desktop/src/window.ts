import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Readable, Writable } from 'node:stream';
import { refuse } from '@benchchain/schema';
import { DevTools } from './devtools.js';

export interface AppWindow {
  /** The address goes through a pipe, since every user of a machine can read a command line. */
  show(url: string): Promise<void>;
  raise(): Promise<void>;
  /** Pages call `benchchainDesktop(message)`. */
  onMessage(listener: (message: string) => void): void;
  /** Resolves when the person closes it. */
  closed: Promise<unknown>;
  /** Resolves once the browser has gone. */
  close(): Promise<void>;
}

const START_PAGE = 'data:text/html,<title>Benchchain</title>';
const SHORTCUT = `addEventListener('keydown', (event) => {
  if (event.key !== 'o' || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  benchchainDesktop('choose');
})`;
const FLAGS = [
  `--app=${START_PAGE}`,
  '--remote-debugging-pipe',
  '--class=benchchain',
  '--window-size=1360,860',
  '--no-first-run',
  '--no-default-browser-check',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-features=Translate',
];

/** Opens a window in a browser process of its own, which ends by itself should this process die. */
export async function openWindow(browser: string, profile: string): Promise<AppWindow> {
  const child = spawn(browser, [...FLAGS, `--user-data-dir=${profile}`], {
    stdio: ['ignore', 'ignore', 'pipe', 'pipe', 'pipe'],
  });
  await once(child, 'spawn').catch(({ code }) => refuse('not-found', `${browser} cannot be started (${code}).`));
  let complaints = '';
  child.stderr?.on('data', (chunk) => {
    complaints = `${complaints}${chunk}`.slice(-600);
  });
  const exited = once(child, 'exit');
  const devTools = new DevTools(child.stdio[3] as Writable, child.stdio[4] as Readable);
  const failed = (): never => refuse('unavailable', `${browser} opened no window. It said: ${complaints.trim()}`);
  const created = once(devTools, 'Target.targetCreated');
  await devTools.send('Target.setDiscoverTargets', { discover: true, filter: [{ type: 'page' }] }).catch(failed);
  const [{ targetInfo }] = await Promise.race([created, exited.then(failed)]);
  const { targetId } = targetInfo as { targetId: string };
  const { sessionId } = await devTools.send<{ sessionId: string }>('Target.attachToTarget', {
    targetId,
    flatten: true,
  });
  const page = async (method: string, params?: object): Promise<void> => devTools.send(method, params, sessionId);
  await Promise.all([
    page('Page.enable'),
    page('Runtime.enable'),
    page('Runtime.addBinding', { name: 'benchchainDesktop' }),
    page('Page.addScriptToEvaluateOnNewDocument', { source: SHORTCUT }),
  ]);
  // Going back would show a workspace that is no longer served.
  devTools.on('Page.loadEventFired', () => page('Page.resetNavigationHistory').catch(() => {}));

  return {
    show: (url) => page('Page.navigate', { url }),
    raise: () => page('Page.bringToFront'),
    onMessage: (listener) => void devTools.on('Runtime.bindingCalled', ({ payload }) => listener(payload)),
    // On macOS a browser outlives its last window.
    closed: Promise.race([exited, once(devTools, 'Target.detachedFromTarget')]),
    async close() {
      await devTools.send('Browser.close').catch(() => {});
      await exited;
    },
  };
}
