import type * as bench from '@benchchain/bench';
import type * as chat from '@benchchain/chat';
import type * as assistants from '@benchchain/mcp-tools';
import type * as operations from '@benchchain/operations';
import type * as results from '@benchchain/results';
import type * as tokens from '@benchchain/station/tokens';
import type * as trace from '@benchchain/trace';

// Only types are imported: the compiler checks every name, argument and field against the declarations.

interface Declared<Name extends string = string> {
  name: Name;
  toolset: string;
  run(input: never, context: never): Promise<object>;
}

/** The operations in an export: one by itself, a list or a record of them, or what a factory returns. */
type Within<Export> = Export extends (...args: never[]) => infer Made ? Listed<Made> : Listed<Export>;
type Listed<T> = Extract<T extends Declared ? T : T extends readonly (infer Item)[] ? Item : T[keyof T], Declared>;
type Exported<Module> = Within<Module[keyof Module]>;

type All =
  | Exported<typeof bench>
  | Exported<typeof results>
  | Exported<typeof trace>
  | Exported<typeof chat>
  | Exported<typeof assistants>
  | Exported<typeof operations>
  | Exported<typeof tokens>;

type ByName = { [Operation in All as string extends Operation['name'] ? never : Operation['name']]: Operation };

export type Name = keyof ByName;
export type Args<N extends Name> = Parameters<ByName[N]['run']>[0];
export type Fields<N extends Name> = Awaited<ReturnType<ByName[N]['run']>>;
