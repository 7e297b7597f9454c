import { type Actor, hashOf } from '@benchchain/schema';
import type { MiddlewareHandler } from 'hono';
import { refusalResponse } from './errors.js';
import type { TokenInfo, Tokens } from './tokens/tokens.js';

/** The person at the station's own pages. */
export interface StationWindow {
  secret: string;
  person: string;
}

export interface StationEnv {
  Variables: {
    actor: Actor;
    /** False once the token has been revoked or has expired, for an answer that stays open. */
    stillValid(): boolean;
  };
}

const LAPSED = { expired: 'This token has expired.', copied: 'This token was issued for another folder.' };

/** No token acts as a person, and over MCP even a pipeline's token acts as an assistant. */
function actorOf({ name, role, pipeline }: TokenInfo, channel: 'mcp' | 'rest'): Actor {
  return { kind: pipeline && channel === 'rest' ? 'pipeline' : 'assistant', name, role, channel };
}

function unauthorized(message: string): Response {
  const fix = 'Connect with an API token, sent as "Authorization: Bearer TOKEN". `benchchain token create` issues one.';
  return refusalResponse(401, [{ code: 'forbidden', message, fix }], { 'WWW-Authenticate': 'Bearer' });
}

/** Sets the actor from the request's secret, or answers 401. */
export function identifyCaller(
  channel: 'mcp' | 'rest',
  tokens: Tokens,
  window?: StationWindow,
): MiddlewareHandler<StationEnv> {
  // Comparing hashes takes no longer for a guess that is nearly right.
  const windowHash = window && hashOf(window.secret);
  return async (c, next) => {
    const secret = /^Bearer +(\S+)$/i.exec(c.req.header('authorization') ?? '')?.[1];
    if (secret === undefined) return unauthorized('The request carries no token.');
    if (window && hashOf(secret) === windowHash) {
      if (channel === 'mcp') return unauthorized("That is the window's secret, which is for a person.");
      c.set('actor', { kind: 'person', name: window.person, role: 'author', channel: 'web' });
      c.set('stillValid', () => true);
      return next();
    }
    const token = tokens.find(secret);
    if (!token) return unauthorized('This token is wrong or was revoked.');
    if (token.status !== 'active') return unauthorized(LAPSED[token.status]);
    c.set('actor', actorOf(token, channel));
    c.set('stillValid', () => tokens.find(secret)?.status === 'active');
    return next();
  };
}
