import { type Context, defineOperation, type Operation } from '@benchchain/operations';
import * as z from 'zod';

/** A tool that only a model reads, so it answers in text alone. */
export function textTool<Input>(
  declaration: Pick<Operation<Input>, 'name' | 'description' | 'effect' | 'input' | 'waits'>,
  run: (input: Input, context: Context) => Promise<string>,
): Operation {
  return defineOperation({
    ...declaration,
    toolset: 'chat',
    run: async (input, context) => ({ text: await run(input, context) }),
    text: ({ text }) => text,
  });
}

/** Runs an operation on input that is already valid, and gives its text. */
export async function textFrom<Input, Output extends object>(
  operation: Operation<Input, Output>,
  input: Input,
  context: Context,
): Promise<string> {
  return operation.text(await operation.run(input, context));
}

/** An operation whose input lacks some keys, so that a model cannot pass them. */
export function without(operation: Operation, ...keys: string[]): Operation {
  const kept = Object.entries((operation.input as z.ZodObject).shape).filter(([key]) => !keys.includes(key));
  return { ...operation, input: z.strictObject(Object.fromEntries(kept)) };
}
