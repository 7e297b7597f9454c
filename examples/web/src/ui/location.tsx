import type { ComponentProps, MouseEvent, ReactNode } from 'react';
import { signal, useSignal } from './signal.js';

// The path names a page and the query what is open on it, so that any name, even "..", survives in a link.

export type Params = Readonly<Record<string, string | undefined>>;

const here = (): string => location.pathname + location.search;
const address = signal(here());
addEventListener('popstate', () => address.set(here()));

export function href(path: string, params: Params = {}): string {
  const query = new URLSearchParams(Object.entries(params).flatMap(([key, value]) => (value ? [[key, value]] : [])));
  return query.size > 0 ? `${path}?${query}` : path;
}

export function navigate(to: string, { replace = false } = {}): void {
  history[replace || to === here() ? 'replaceState' : 'pushState'](null, '', to);
  address.set(here());
}

export function useLocation(): { path: string; params: Params } {
  const url = new URL(useSignal(address), location.origin);
  return { path: url.pathname, params: Object.fromEntries(url.searchParams) };
}

/** One value of the query, such as a filter, as state. */
export function useParam(name: string): [string | undefined, (value: string | undefined) => void] {
  const { path, params } = useLocation();
  return [params[name], (value) => navigate(href(path, { ...params, [name]: value }), { replace: true })];
}

export function Link({ to, ...props }: { to: string } & ComponentProps<'a'>): ReactNode {
  const follow = (event: MouseEvent): void => {
    if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    navigate(to);
  };
  return <a {...props} href={to} onClick={follow} />;
}
