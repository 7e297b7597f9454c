import { useSyncExternalStore } from 'react';

/** A value that lives outside React, and that components can follow. */
export interface Signal<T> {
  get(): T;
  set(value: T): void;
  subscribe(listener: () => void): () => void;
}

export function signal<T>(initial: T): Signal<T> {
  let current = initial;
  const listeners = new Set<() => void>();
  return {
    get: () => current,
    set(value) {
      current = value;
      for (const listener of listeners) listener();
    },
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
  };
}

export function useSignal<T>({ subscribe, get }: Signal<T>): T {
  return useSyncExternalStore(subscribe, get);
}

/** A signal that this browser keeps between visits. */
export function remembered<T>(key: string, initial: T): Signal<T> {
  const kept = localStorage.getItem(`benchchain.${key}`);
  const value = signal<T>(kept === null ? initial : JSON.parse(kept));
  value.subscribe(() => localStorage.setItem(`benchchain.${key}`, JSON.stringify(value.get())));
  return value;
}
