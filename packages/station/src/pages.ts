import { serveStatic } from '@hono/node-server/serve-static';
import { Hono } from 'hono';

const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "font-src 'self'",
  "connect-src 'self'",
  "manifest-src 'self'",
  "img-src 'self' data: blob:",
  "media-src 'self' blob:",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');

/** A single-page app from a folder. It holds nothing of the workspace, so it needs no secret. */
export function pageRoutes(root: string): Hono {
  const index = serveStatic({ root, path: 'index.html' });
  return new Hono()
    .use((c, next) => {
      c.header('Content-Security-Policy', POLICY);
      return next();
    })
    .get('*', serveStatic({ root }))
    .get('*', (c, next) => (c.req.header('accept')?.includes('text/html') ? index(c, next) : next()));
}
