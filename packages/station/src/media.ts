import type { Store } from '@benchchain/operations';
import { quote, refuse } from '@benchchain/schema';
import type { Handler } from 'hono';
import { getMimeType } from 'hono/utils/mime';

/** The pictures and videos that prompts show, and no other file. */
export function mediaFile({ files }: Store): Handler {
  return ({ req }) => {
    const path = req.param('path') ?? '';
    const type = getMimeType(path.toLowerCase()) ?? '';
    const bytes = path.startsWith('local/') && /^(image|video)\//.test(type) ? files.read(path) : undefined;
    if (!bytes) refuse('not-found', `There is no picture or video ${quote(path)} under local/.`);
    // An SVG can hold a script.
    const headers = { 'Content-Type': type, 'Content-Security-Policy': "default-src 'none'; sandbox" };
    return new Response(bytes as Uint8Array<ArrayBuffer>, { headers });
  };
}
