import { inputSchemaOf, type JsonSchema } from '@benchchain/mcp-tools';
import { denial, type Operation, roleOf } from '@benchchain/operations';
import type { Actor } from '@benchchain/schema';
import manifest from '../../package.json' with { type: 'json' };
import { RESOURCES, type Resource } from './resources.js';

const REFUSAL: JsonSchema = {
  type: 'object',
  required: ['error', 'reasons'],
  properties: {
    error: { type: 'string' },
    reasons: {
      type: 'array',
      items: {
        type: 'object',
        required: ['code', 'message'],
        properties: { code: { type: 'string' }, message: { type: 'string' }, fix: { type: 'string' } },
      },
    },
  },
};

function json(schema: object): object {
  return { content: { 'application/json': { schema } } };
}

function describe(operation: Operation, statuses?: Resource['statuses']): object {
  const answers = Object.entries(statuses ?? {}).map(([status, description]) => [status, { description }]);
  return {
    tags: [operation.toolset],
    description: `${operation.description} Needs the role ${roleOf(operation)}.`,
    responses: {
      200: { description: "The operation's fields", ...json({ type: 'object' }) },
      ...Object.fromEntries(answers),
      default: { description: 'A refusal', ...json({ $ref: '#/components/schemas/Refusal' }) },
    },
  };
}

function describeResource({ method, path, statuses }: Resource, operation: Operation): object {
  const { properties = {}, required = [] } = inputSchemaOf(operation);
  const inPath = (name: string): boolean => path.split('/').includes(`:${name}`);
  const parameters = Object.entries(properties)
    .filter(([name]) => inPath(name) || method === 'get')
    .map(([name, schema]) => ({
      name,
      in: inPath(name) ? 'path' : 'query',
      required: inPath(name) || required.includes(name),
      schema,
    }));
  const body = {
    type: 'object',
    properties: Object.fromEntries(Object.entries(properties).filter(([name]) => !inPath(name))),
    required: required.filter((name) => !inPath(name)),
  };
  return {
    [method]: { ...describe(operation, statuses), parameters, ...(method === 'post' && { requestBody: json(body) }) },
  };
}

/** OpenAPI 3.1 for what this caller may call, from the declarations that MCP lists. */
export function openApiDocument(operations: readonly Operation[], actor: Actor): object {
  const paths: Record<string, object> = {};
  for (const operation of operations.filter((candidate) => !denial(candidate, actor))) {
    const { name } = operation;
    paths[`/api/operations/${name}`] = {
      post: { operationId: name, ...describe(operation), requestBody: json(inputSchemaOf(operation)) },
    };
    for (const resource of RESOURCES.filter((candidate) => candidate.operation === name))
      paths[`/api${resource.path.replace(/:(\w+)/g, '{$1}')}`] = describeResource(resource, operation);
  }
  return {
    openapi: '3.1.0',
    info: { title: 'Benchchain station', version: manifest.version },
    security: [{ token: [] }],
    paths,
    components: { securitySchemes: { token: { type: 'http', scheme: 'bearer' } }, schemas: { Refusal: REFUSAL } },
  };
}
