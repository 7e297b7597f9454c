import { type Actor, hasRole, parseOrRefuse, type Role, refuse, treeHazard } from '@benchchain/schema';
import type * as z from 'zod';
import type { Context } from './workbench.js';

/** `write` adds, `change` overwrites or deletes, and `run` starts or steers a run. */
export type Effect = 'read' | 'write' | 'change' | 'run';

/** Declared once, and reached through MCP, the command line, REST and the pages alike. */
export interface Operation<Input = unknown, Output extends object = object, Name extends string = string> {
  name: Name;
  toolset: string;
  description: string;
  effect: Effect;
  /** The least role that may call it. By default viewer to read, tester to run and author to write. */
  role?: Role;
  /** Who may call it, where not everyone may. One that leaves assistants out can never become an MCP tool. */
  only?: readonly Actor['kind'][];
  /** Its answer changes with time, so asking again is waiting and not repeating. */
  waits?: boolean;
  /** An object schema. */
  input: z.ZodType<Input, unknown>;
  run(input: Input, context: Context): Promise<Output>;
  /** The same facts as the fields, verdict first: some clients show only one of the two. */
  text(output: Output): string;
}

export function defineOperation<Input, Output extends object, const Name extends string = string>(
  operation: Operation<Input, Output, Name>,
): Operation<Input, Output, Name> {
  return operation;
}

export interface Reply<Output extends object = object> {
  fields: Output;
  text: string;
}

export interface Call {
  operation: Operation;
  /** As the caller gave them. */
  args: unknown;
  context: Context;
}

export type Interceptor = (call: Call, next: () => Promise<Reply>) => Promise<Reply>;

const ROLE_BY_EFFECT: Record<Effect, Role> = { read: 'viewer', run: 'tester', write: 'author', change: 'author' };

export function roleOf({ role, effect }: Operation): Role {
  return role ?? ROLE_BY_EFFECT[effect];
}

/** Why this actor may not call the operation. It governs listing and calling alike. */
export function denial(operation: Operation, actor: Pick<Actor, 'kind' | 'role'>): string | undefined {
  const { name, only } = operation;
  if (only && !only.includes(actor.kind)) return `${name} is for a ${only.join(' or a ')} only.`;
  return hasRole(actor.role, roleOf(operation))
    ? undefined
    : `${name} needs the role ${roleOf(operation)}, and yours is ${actor.role}.`;
}

/** The one way in: permission, validation, the operation, and its answer in both forms. Refusals are thrown. */
export function callOperation<Input, Output extends object>(
  operation: Operation<Input, Output>,
  args: unknown,
  context: Context,
): Promise<Reply<Output>> {
  const call: Call = { operation, args, context };
  const perform = async (): Promise<Reply> => {
    const denied = denial(operation, context.actor);
    if (denied) refuse('forbidden', denied);
    const hazard = treeHazard(args);
    if (hazard) refuse('invalid', `The input ${hazard}.`);
    const fields = await operation.run(parseOrRefuse(operation.input, args ?? {}), context);
    return { fields, text: operation.text(fields) };
  };
  const wrapped = context.interceptors.reduceRight<() => Promise<Reply>>(
    (next, interceptor) => () => interceptor(call, next),
    perform,
  );
  return wrapped() as Promise<Reply<Output>>;
}

/** Puts a notice above an answer, in its text and in its fields. */
export function withNotice({ fields, text }: Reply, notice: string): Reply {
  const { notices = [] } = fields as { notices?: string[] };
  return { fields: { ...fields, notices: [notice, ...notices] }, text: `${notice}\n\n${text}` };
}
