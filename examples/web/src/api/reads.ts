import {
  keepPreviousData,
  notifyManager,
  type Query,
  QueryClient,
  type UseQueryResult,
  useQuery,
} from '@tanstack/react-query';
import { call } from './client.js';
import type { Args, Fields, Name } from './operations.js';

// A background tab slows timers down, and a bench's computer may have no network at all.
notifyManager.setScheduler(queueMicrotask);
export const cache = new QueryClient({
  defaultOptions: {
    queries: {
      staleTime: Infinity,
      retry: false,
      networkMode: 'always',
      gcTime: 60_000,
      // The default sorts every key on each render, which a form of 10,000 rows feels.
      queryKeyHashFn: JSON.stringify,
    },
    mutations: { networkMode: 'always' },
  },
});

interface ReadOptions {
  enabled?: boolean;
  /** Shows the former answer while new arguments, such as a filter, are being read. */
  keep?: boolean;
  refetchInterval?: number;
  gcTime?: number;
}

/** An operation's answer, which follows changes from any process. */
export function useRead<N extends Name>(
  name: N,
  args: Args<N>,
  { keep, ...options }: ReadOptions = {},
): UseQueryResult<Fields<N>> {
  return useQuery<Fields<N>>({
    queryKey: [name, args],
    queryFn: () => call(name, args),
    placeholderData: keep ? keepPreviousData : undefined,
    ...options,
  });
}

const queued = new Map<Query, Promise<void>>();

/** A read that is under way may have missed the change, so one more follows it, and never more than one. */
function readAgain(query: Query): Promise<void> {
  const invalidate = (): Promise<void> => {
    queued.delete(query);
    return cache.invalidateQueries({ predicate: (other) => other === query }, { cancelRefetch: false });
  };
  if (query.state.fetchStatus !== 'fetching' || !query.promise) return invalidate();
  const next = queued.get(query) ?? query.promise.then(invalidate, invalidate);
  queued.set(query, next);
  return next;
}

/** An import's preview is left alone, since reading it again would send the whole file again. */
export async function refresh(wanted: (name: Name) => boolean = () => true): Promise<void> {
  const queries = cache
    .getQueryCache()
    .findAll({ predicate: ({ queryKey }) => queryKey[0] !== 'preview' && wanted(queryKey[0] as Name) });
  await Promise.all(queries.map(readAgain));
}

/** Calls an operation that changes something, and resolves once the page shows the change. */
export async function act<N extends Name>(name: N, args: Args<N>): Promise<Fields<N>> {
  try {
    return await call(name, args);
  } finally {
    await refresh();
  }
}
