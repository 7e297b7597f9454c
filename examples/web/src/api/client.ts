import { type Reason, Refusal, refuse } from '@benchchain/schema';
import { remembered } from '../ui/signal.js';
import type { Args, Fields, Name } from './operations.js';

/** From the address that `benchchain serve` prints. Empty once the server has turned it down. */
export const secret = remembered('secret', '');

/** Asks for everything in a list. */
export const ALL = { limit: 100_000 };

export async function request(path: string, init: RequestInit = {}): Promise<Response> {
  const sent = secret.get();
  const headers = { authorization: `Bearer ${sent}`, 'content-type': 'application/json' };
  const response = await fetch(`/api/${path}`, { ...init, headers }).catch(() =>
    refuse('unavailable', 'Benchchain does not answer.', 'See whether benchchain serve is still running.'),
  );
  if (response.ok) return response;
  if (response.status === 401 && sent === secret.get()) secret.set('');
  const { error, reasons }: { error: string; reasons?: Reason[] } = await response.json();
  throw reasons?.length ? new Refusal(reasons) : new Error(error);
}

export async function call<N extends Name>(name: N, args: Args<N>): Promise<Fields<N>> {
  return (await request(`operations/${name}`, { method: 'POST', body: JSON.stringify(args) })).json();
}
