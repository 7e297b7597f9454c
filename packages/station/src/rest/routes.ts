import { inputSchemaOf, logAssistantCalls, reviveArguments } from '@benchchain/mcp-tools';
import { callOperation, type Operation, type Workbench } from '@benchchain/operations';
import { didYouMean, isRecord, messageOf, quote, refuse } from '@benchchain/schema';
import { Hono, type Context as HttpContext } from 'hono';
import type { StationEnv } from '../callers.js';
import { openApiDocument } from './openapi.js';
import { RESOURCES, respondWith } from './resources.js';

type Fields = Record<string, unknown>;

/** An empty body stands for no arguments. */
async function bodyOf({ req }: HttpContext): Promise<Fields> {
  const text = await req.text();
  let body: unknown;
  try {
    body = text.trim() === '' ? {} : JSON.parse(text);
  } catch (error) {
    refuse('invalid', `The body is not JSON: ${messageOf(error)}.`);
  }
  return isRecord(body) ? body : refuse('invalid', 'The body must be a JSON object of arguments.');
}

export function restRoutes(workbench: Workbench, operations: readonly Operation[]): Hono<StationEnv> {
  const byName = new Map(operations.map((operation) => [operation.name, operation]));
  const interceptors = [logAssistantCalls, ...workbench.interceptors];
  const call = async (c: HttpContext<StationEnv>, operation: Operation, args: unknown): Promise<Fields> => {
    const context = { ...workbench, interceptors, actor: c.var.actor, signal: c.req.raw.signal };
    return (await callOperation(operation, args, context)).fields as Fields;
  };

  const routes = new Hono<StationEnv>()
    .get('/openapi.json', (c) => Response.json(openApiDocument(operations, c.var.actor)))
    .post('/operations/:name', async (c) => {
      const name = c.req.param('name');
      const operation =
        byName.get(name) ??
        refuse(
          'not-found',
          `There is no operation ${quote(name)}.`,
          didYouMean(name, byName.keys(), 'See /api/openapi.json.'),
        );
      return respondWith(name, await call(c, operation, await bodyOf(c)));
    });

  for (const { method, path, operation: name, fromBody = (body: Fields) => body, respond } of RESOURCES) {
    const operation = byName.get(name);
    if (!operation) continue;
    routes[method](path, async (c) => {
      const given = { ...c.req.query(), ...fromBody(await bodyOf(c)), ...c.req.param() };
      // A query holds only text, and many clients send null for what they leave out.
      const fields = await call(c, operation, reviveArguments(given, inputSchemaOf(operation)));
      return respond ? respond(fields) : respondWith(name, fields);
    });
  }
  return routes;
}
