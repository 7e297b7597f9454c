import { denial, type Operation } from '@benchchain/operations';
import { didYouMean, listed, quote, type Role, refuse } from '@benchchain/schema';

/** Which operations become tools. `toolsets` and `names` add up; the rest narrow. */
export interface ToolSelection {
  toolsets?: readonly string[];
  names?: readonly string[];
  role?: Role;
  readOnly?: boolean;
}

/** An operation that is not for assistants is never selected, whatever is asked for. */
export function selectTools(
  operations: readonly Operation[],
  { toolsets, names, role = 'author', readOnly }: ToolSelection = {},
): Operation[] {
  const tools = operations.filter((operation) => !denial(operation, { kind: 'assistant', role: 'author' }));
  requireKnown('toolset', toolsets, new Set(tools.map(({ toolset }) => toolset)));
  requireKnown('tool', names, new Set(tools.map(({ name }) => name)));
  return tools
    .filter(({ name, toolset }) => (!toolsets && !names) || toolsets?.includes(toolset) || names?.includes(name))
    .filter(
      (operation) => !denial(operation, { kind: 'assistant', role }) && (!readOnly || operation.effect === 'read'),
    );
}

function requireKnown(noun: string, wanted: readonly string[] | undefined, known: ReadonlySet<string>): void {
  const unknown = wanted?.find((name) => !known.has(name));
  if (unknown === undefined) return;
  refuse(
    'not-found',
    `There is no ${noun} ${quote(unknown)} for assistants.`,
    didYouMean(unknown, known, `There are ${listed(known, 40)}.`),
  );
}
