import type { Operation } from '@benchchain/operations';
import { type JsonSchema, publishedSchema } from './json-schema.js';

/** A tool as `tools/list` gives it. It has no output schema, which some clients refuse. */
export interface ToolListing {
  name: string;
  description: string;
  inputSchema: JsonSchema & { type: 'object' };
  annotations: Record<string, boolean>;
}

const schemas = new WeakMap<Operation['input'], ToolListing['inputSchema']>();

export function inputSchemaOf({ input }: Pick<Operation, 'input'>): ToolListing['inputSchema'] {
  const schema = schemas.get(input) ?? publishedSchema(input);
  schemas.set(input, schema);
  return schema;
}

export function annotationsOf({ effect }: Pick<Operation, 'effect'>): Record<string, boolean> {
  return effect === 'read'
    ? { readOnlyHint: true, openWorldHint: false }
    : { readOnlyHint: false, destructiveHint: effect === 'change', openWorldHint: false };
}

export function listingOf(tool: Pick<Operation, 'name' | 'description' | 'input' | 'effect'>): ToolListing {
  const { name, description } = tool;
  return { name, description, inputSchema: inputSchemaOf(tool), annotations: annotationsOf(tool) };
}
