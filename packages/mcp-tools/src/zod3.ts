import type { Operation } from '@benchchain/operations';
import * as z from 'zod';
import { zodToJsonSchema } from 'zod-to-json-schema';

/** What is used of a zod 3 schema, so that any copy of zod 3 fits. */
export interface Zod3Schema<T> {
  safeParse(
    input: unknown,
  ):
    | { success: true; data: T }
    | { success: false; error: { issues: readonly { message: string; path: PropertyKey[] }[] } };
}

/** A zod 3 schema as the `input` of an operation: it validates as before, and publishes its keys. */
export function fromZod3<T>(schema: Zod3Schema<T>): z.ZodType<T, unknown> {
  const published = zodToJsonSchema(schema as never, { $refStrategy: 'none', pipeStrategy: 'input' });
  return z
    .unknown()
    .transform((input, { issues }) => {
      const parsed = schema.safeParse(input);
      if (parsed.success) return parsed.data;
      for (const { message, path } of parsed.error.issues) {
        const given = path.reduce((value, key) => (value as Record<PropertyKey, unknown> | undefined)?.[key], input);
        issues.push({ code: 'custom', path, input: given, message: `must fit the schema (${message})` });
      }
      return z.NEVER;
    })
    .meta(published as z.core.GlobalMeta);
}

export function withZod4Input(operation: Operation): Operation {
  return '_zod' in operation.input ? operation : { ...operation, input: fromZod3(operation.input) };
}
