import type { Operation, Workbench } from '@benchchain/operations';
import { LIMITS, quote, refuse } from '@benchchain/schema';
import { Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { identifyCaller, type StationEnv, type StationWindow } from './callers.js';
import { ChangeFeed, type Revisions } from './change-feed.js';
import { errorResponse, refusalResponse } from './errors.js';
import { eventStream } from './events.js';
import { requireOwnHost } from './hosts.js';
import { mcpEndpoint } from './mcp.js';
import { mediaFile } from './media.js';
import { pageRoutes } from './pages.js';
import { restRoutes } from './rest/routes.js';
import { limitSuiteRuns } from './run-limit.js';
import { Tokens } from './tokens/tokens.js';

export interface StationOptions {
  workbench: Workbench;
  operations: readonly Operation[];
  /** Where the store is. Tokens that were issued with another `home` do not work. */
  home: string;
  /** Without them, live events tell only of the definitions and of a run's progress. */
  revisions?: Revisions;
  /** Without it, nobody acts as a person. */
  window?: StationWindow;
  /** A folder of static pages. */
  pages?: string;
  /** The names that the station goes by, besides those of loopback. */
  hosts?: readonly string[];
}

/** A web-standard handler: pass it to `listen`, or mount it in a server of your own. */
export interface Station {
  fetch(request: Request): Response | Promise<Response>;
}

/** Room for the largest file, in base64. */
const BODY_BYTES = LIMITS.fileBytes * 1.5;

export function createStation(options: StationOptions): Station {
  const { operations, home, revisions, window, pages, hosts } = options;
  const workbench = { ...options.workbench, interceptors: [...options.workbench.interceptors, limitSuiteRuns()] };
  const tokens = new Tokens(workbench, home);
  const capBody = bodyLimit({
    maxSize: BODY_BYTES,
    onError: () => refuse('too-large', `The body is larger than the limit of ${BODY_BYTES / 2 ** 20} MiB.`),
  });
  const noRoute = (method: string, path: string): Response =>
    refusalResponse(404, [{ code: 'not-found', message: `There is no ${method} ${quote(path)}.` }]);

  const app = new Hono<StationEnv>()
    .onError(errorResponse)
    .notFound(({ req }) => noRoute(req.method, req.path))
    .use(async (c, next) => {
      await next();
      c.res.headers.set('Cache-Control', 'no-store');
      c.res.headers.set('X-Content-Type-Options', 'nosniff');
      c.res.headers.set('Referrer-Policy', 'no-referrer');
    }, requireOwnHost(hosts))
    .all('/api/mcp', identifyCaller('mcp', tokens, window), mcpEndpoint({ workbench, operations }, BODY_BYTES))
    .use('/api/*', identifyCaller('rest', tokens, window), capBody)
    .get('/api/events', eventStream(new ChangeFeed(workbench.store, revisions)))
    .get('/api/files/:path{.+}', mediaFile(workbench.store))
    .route('/api', restRoutes(workbench, operations))
    .all('/api/*', (c) => c.notFound());
  if (pages) app.route('/', pageRoutes(pages));
  return { fetch: (request) => app.fetch(request) };
}
