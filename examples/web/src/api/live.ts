import { EventSourceParserStream } from 'eventsource-parser/stream';
import { signal } from '../ui/signal.js';
import { request, secret } from './client.js';
import type { Fields, Name } from './operations.js';
import { cache, refresh } from './reads.js';

type News = { type: 'ready' | 'lost' } | { type: 'change'; changed: string[] } | { type: 'secret'; secret: string };

const RETRY_MS = 1500;

/** Cheap reads that follow every event. The others wait out a run's many small steps. */
const LIVE: ReadonlySet<Name> = new Set<Name>([
  'watch_run',
  'run_steps',
  'list_queued_runs',
  'read_chat',
  'list_assistants',
  'assistant_activity',
  'open_requests',
  'recent_requests',
]);

/** These can be large, and depend on nothing but the files. */
const OF_FILES: ReadonlySet<Name> = new Set<Name>([
  'list_test_cases',
  'list_procedures',
  'list_steps',
  'list_data_points',
  'list_record_types',
  'check_procedure',
  'read_definition',
  'check_draft',
  'list_unreviewed',
  'list_tags',
  'list_folders',
  'what_uses',
  'about',
  'prove_checks',
  'preview_run',
  'client_setups',
]);

export const connected = signal(true);

const tabs = new BroadcastChannel('benchchain');

function take(news: News): void {
  if (news.type === 'secret') secret.set(news.secret);
  else if (news.type === 'lost') connected.set(false);
  else if (news.type === 'ready') {
    connected.set(true);
    refresh();
  } else if (news.type === 'change') {
    const { changed } = news;
    refresh(
      (name) => changed.includes('definitions') || LIVE.has(name) || !(OF_FILES.has(name) || changed.includes('run')),
    );
  }
}

function share(news: News): void {
  tabs.postMessage(news);
  take(news);
}

async function listen(): Promise<void> {
  const { body } = await request('events');
  const events = body?.pipeThrough(new TextDecoderStream()).pipeThrough(new EventSourceParserStream()).getReader();
  for (let next = await events?.read(); next?.value; next = await events?.read()) {
    share(
      next.value.event === 'change'
        ? { type: 'change', changed: JSON.parse(next.value.data).changed }
        : { type: 'ready' },
    );
  }
}

async function listenForEver(): Promise<never> {
  for (;;) {
    if (secret.get()) {
      await listen().catch(() => {});
      share({ type: 'lost' });
    }
    await new Promise<void>((resolve) => {
      const unsubscribe = secret.subscribe(resolve);
      setTimeout(() => resolve(unsubscribe()), RETRY_MS);
    });
  }
}

function takeSecretFromAddress(): void {
  const given = new URLSearchParams(location.hash.slice(1)).get('secret');
  if (!given) return;
  history.replaceState(null, '', location.pathname + location.search);
  share({ type: 'secret', secret: given });
}

/** The reads that wait out a run are made again once one has started or ended. */
function followRuns(): void {
  let seen: string | undefined;
  cache.getQueryCache().subscribe(({ type, query }) => {
    if (type !== 'updated' || query.queryKey[0] !== 'watch_run' || !query.state.data) return;
    const { run }: Fields<'watch_run'> = query.state.data;
    const [before, now] = [seen, `${run?.id} ${run?.outcome}`];
    seen = now;
    if (before && before !== now) refresh((name) => !LIVE.has(name) && !OF_FILES.has(name));
  });
}

/** A browser allows six connections to a host, so one tab listens and tells the others. */
export function followChanges(): void {
  tabs.onmessage = ({ data }: MessageEvent<News>) => take(data);
  followRuns();
  takeSecretFromAddress();
  addEventListener('hashchange', takeSecretFromAddress);
  // Only localhost and HTTPS have locks.
  if (isSecureContext) navigator.locks.request('benchchain-events', listenForEver);
  else listenForEver();
}
