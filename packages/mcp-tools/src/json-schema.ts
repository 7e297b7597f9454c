import { isRecord } from '@benchchain/schema';
import * as z from 'zod';

export interface JsonSchema {
  type?: string | string[];
  properties?: Record<string, JsonSchema>;
  required?: string[];
  items?: JsonSchema;
  description?: string;
  [keyword: string]: unknown;
}

/** Checked on arrival, with better messages than a client would give, so they need not cost tokens. */
const UNPUBLISHED = new Set(['$schema', '$defs', 'minLength', 'maxLength', 'minimum', 'maximum', 'propertyNames']);

/**
 * A tool's input as clients take it: an object at the root, `items` on every array and no `$ref`. A part whose
 * schema has a `brief` is published as those words.
 */
export function publishedSchema(input: z.ZodType): JsonSchema {
  return { type: 'object', properties: {}, ...slim(z.toJSONSchema(input, { io: 'input', unrepresentable: 'any' })) };
}

function slim(schema: unknown): JsonSchema {
  if (!isRecord(schema)) return {};
  if (typeof schema.brief === 'string') return { type: 'object', description: schema.brief };
  if (schema.scalar)
    return {
      type: ['string', 'number', 'boolean'],
      ...(schema.description ? { description: String(schema.description) } : {}),
    };
  if (schema.$ref) return {};
  const slimmed: JsonSchema = {};
  for (const [keyword, value] of Object.entries(schema)) {
    if (UNPUBLISHED.has(keyword) || (keyword === 'additionalProperties' && value === false)) continue;
    if (keyword === 'properties' && isRecord(value)) {
      slimmed.properties = Object.fromEntries(Object.entries(value).map(([name, property]) => [name, slim(property)]));
    } else if (keyword === 'items' || keyword === 'additionalProperties') slimmed[keyword] = slim(value);
    else if (['anyOf', 'oneOf', 'allOf'].includes(keyword) && Array.isArray(value)) slimmed[keyword] = value.map(slim);
    else slimmed[keyword] = value;
  }
  if (slimmed.type === 'array') slimmed.items ??= {};
  return slimmed;
}

/** Some clients send an object or an array as JSON text. Where the schema wants text, text stays text. */
export function reviveArguments(value: unknown, schema: JsonSchema | undefined): unknown {
  if (schema?.type !== 'object' && schema?.type !== 'array') return value;
  const revived = typeof value === 'string' ? parseOrKeep(value) : value;
  if (Array.isArray(revived)) return revived.map((item) => reviveArguments(item, schema.items));
  if (!isRecord(revived) || !schema.properties) return revived;
  // Clients that must fill every property send null for those they mean to leave out.
  const given = Object.entries(revived).filter(([name, item]) => item !== null || schema.required?.includes(name));
  return Object.fromEntries(given.map(([name, item]) => [name, reviveArguments(item, schema.properties?.[name])]));
}

function parseOrKeep(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}
