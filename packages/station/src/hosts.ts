import { isIPv6 } from 'node:net';
import { quote, refuse } from '@benchchain/schema';
import type { MiddlewareHandler } from 'hono';

const LOOPBACK = ['localhost', '127.0.0.1', '[::1]'];

function parseUrl(text: string): URL | undefined {
  return URL.canParse(text) ? new URL(text) : undefined;
}

/** People give a name, a name with its port, or a whole address. */
function hostnameOf(given: string): string {
  const url = parseUrl(given.includes('://') ? given : `http://${isIPv6(given) ? `[${given}]` : given}`);
  return url?.hostname ?? refuse('invalid', `${quote(given)} is not a host name.`);
}

/** Keeps out the pages of other sites, also where their name has been pointed at this machine. */
export function requireOwnHost(hosts: readonly string[] = []): MiddlewareHandler {
  const allowed = new Set([...LOOPBACK, ...hosts.map(hostnameOf)]);
  return ({ req }, next) => {
    const { host, hostname } = new URL(req.url);
    if (!allowed.has(hostname))
      refuse('forbidden', `This station does not go by the name ${quote(hostname)}.`, 'Add it to the allowed hosts.');
    const origin = req.header('origin');
    if (origin !== undefined && parseUrl(origin)?.host !== host)
      refuse('forbidden', `A page from ${quote(origin)} may not call this station.`);
    return next();
  };
}
