import { callOperation, type Operation, type Workbench } from '@benchchain/operations';
import { didYouMean, messageOf, quote, refuse } from '@benchchain/schema';
import { Hono, type Context as HttpContext } from 'hono';
import type { StationEnv } from './callers.js';

/** An empty body stands for no arguments. */
export async function jsonBody({ req }: HttpContext): Promise<unknown> {
  const text = await req.text();
  try {
    return text.trim() === '' ? {} : JSON.parse(text);
  } catch (error) {
    return refuse('invalid', `The body is not JSON: ${messageOf(error)}.`);
  }
}

export function restRoutes(workbench: Workbench, operations: readonly Operation[]): Hono<StationEnv> {
  const byName = new Map(operations.map((operation) => [operation.name, operation]));
  return new Hono<StationEnv>().post('/operations/:name', async (c) => {
    const name = c.req.param('name');
    const operation =
      byName.get(name) ??
      refuse(
        'not-found',
        `There is no operation ${quote(name)}.`,
        didYouMean(name, byName.keys(), 'See /api/openapi.json.'),
      );
    const context = { ...workbench, actor: c.var.actor, signal: c.req.raw.signal };
    return Response.json((await callOperation(operation, await jsonBody(c), context)).fields);
  });
}
