import type { Interceptor, State } from '@benchchain/operations';
import { refuse } from '@benchchain/schema';

export interface Disconnection {
  by: string;
  at: string;
}

const COLLECTION = 'assistant-switch';
const KEY = 'disconnected';

export function disconnection(state: State): Disconnection | undefined {
  return state.collection<Disconnection>(COLLECTION).get(KEY);
}

export function setDisconnection(state: State, value: Disconnection | undefined): void {
  if (value) state.collection(COLLECTION).put(KEY, value);
  else state.collection(COLLECTION).delete(KEY);
}

export function requireConnected(state: State): void {
  const { by, at } = disconnection(state) ?? {};
  if (by === undefined) return;
  refuse(
    'busy',
    `${by} disconnected assistants from this workspace at ${at}, so nothing was done.`,
    'Ask the user to press Connect on the Assistant page, or to run `benchchain assistants connect`.',
  );
}

/** Makes Disconnect hold for assistants that do not come through a tool kit, such as over REST. */
export const refuseWhileDisconnected: Interceptor = async ({ context }, next) => {
  if (context.actor.kind === 'assistant') requireConnected(context.store.state);
  return next();
};
