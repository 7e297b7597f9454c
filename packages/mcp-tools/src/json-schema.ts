import { isRecord, sameData } from '@benchchain/schema';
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
export function publishedSchema(input: z.ZodType): JsonSchema & { type: 'object' } {
  const { anyOf, oneOf, allOf, ...root } = slim(z.toJSONSchema(input, { io: 'input', unrepresentable: 'any' }));
  const branches = (anyOf ?? oneOf ?? allOf ?? []) as JsonSchema[];
  return { properties: propertiesOf(branches), ...root, type: 'object' };
}

/** Clients refuse a union at the root, so it is published as every key that one of its branches takes. */
function propertiesOf(branches: readonly JsonSchema[]): Record<string, JsonSchema> {
  const forms = new Map<string, JsonSchema[]>();
  for (const [name, form] of branches.flatMap(({ properties = {} }) => Object.entries(properties))) {
    const known = forms.get(name) ?? [];
    forms.set(name, known.some((other) => sameData(other, form)) ? known : [...known, form]);
  }
  return Object.fromEntries([...forms].map(([name, anyOf]) => [name, anyOf.length > 1 ? { anyOf } : (anyOf[0] ?? {})]));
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
    else if (keyword !== 'prefixItems') slimmed[keyword] = value;
  }
  if (slimmed.type === 'array') slimmed.items ??= {};
  return slimmed;
}

/** Some clients send an object or an array as JSON text. Where the schema wants text, text stays text. */
export function reviveArguments(value: unknown, schema: JsonSchema | undefined): unknown {
  if (!schema || !wantsStructure(schema)) return value;
  const revived = typeof value === 'string' ? parseOrKeep(value) : value;
  if (Array.isArray(revived)) return revived.map((item) => reviveArguments(item, schema.items));
  if (!isRecord(revived) || !schema.properties) return revived;
  // Clients that must fill every property send null for those they mean to leave out.
  const given = Object.entries(revived).filter(([name, item]) => item !== null || schema.required?.includes(name));
  return Object.fromEntries(given.map(([name, item]) => [name, reviveArguments(item, schema.properties?.[name])]));
}

function wantsStructure({ type, anyOf, oneOf }: JsonSchema): boolean {
  const branches = (anyOf ?? oneOf) as JsonSchema[] | undefined;
  return branches
    ? branches.every((branch) => branch.type === 'null' || wantsStructure(branch))
    : type === 'object' || type === 'array';
}

function parseOrKeep(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}
