import { defineOperation, matchesSearch, type Operation, page, pageText, pagingKeys } from '@benchchain/operations';
import { listed, parseOrRefuse, plural, type Role, refuse } from '@benchchain/schema';
import * as z from 'zod';
import { reviveArguments } from './json-schema.js';
import { inputSchemaOf, listingOf, type ToolListing } from './listing.js';

/** What a compact list shows directly: the loop of writing, checking, rehearsing and explaining a test. */
export const EVERYDAY_TOOLS: ReadonlySet<string> = new Set(
  `about skill open_requests close_request list_test_cases read_test_case create_procedure create_test_case
  update_test_case check_procedure import_plan list_steps similar_steps read_step create_step change_step_action
  list_data_points create_data_point what_uses start_dry_run pending_question answer_question answer_questions
  stop_run prove_checks explain_run list_runs list_suites run_suite get_result explain_failure`.split(/\s+/),
);

const GatewayInput = z.strictObject({
  tool: z.string(),
  arguments: z.looseObject({}).optional(),
});

/** Reading and writing have a gateway each, so that a user can allow the one for good and be asked about the other. */
export const GATEWAYS = [
  {
    name: 'call_read_tool',
    description: 'Call a tool from find_tools that changes nothing.',
    effect: 'read',
    input: GatewayInput,
  },
  {
    name: 'call_write_tool',
    description: 'Call a tool from find_tools that changes something or steers a run.',
    effect: 'change',
    input: GatewayInput,
  },
] as const;

export function gatewayFor({ effect }: Operation): (typeof GATEWAYS)[number] {
  return GATEWAYS[effect === 'read' ? 0 : 1];
}

/** The call that a call of a gateway stands for. */
export function throughGateway(
  gateway: string,
  args: unknown,
  find: (name: string) => Operation,
): [Operation, unknown] {
  const call = parseOrRefuse(GatewayInput, reviveArguments(args, inputSchemaOf({ input: GatewayInput })));
  const operation = find(call.tool);
  const right = gatewayFor(operation).name;
  if (right !== gateway) refuse('forbidden', `${call.tool} does not go through ${gateway}.`, `Use ${right}.`);
  return [operation, call.arguments ?? {}];
}

type Found = Omit<ToolListing, 'annotations'> & { call_with: string };

export function toolFinder(available: (role: Role) => readonly Operation[]): Operation {
  return defineOperation({
    name: 'find_tools',
    toolset: 'orientation',
    description:
      'Most tools are not in this list. Search them by name or words to get their schemas, or leave search out to get all names. Then use call_read_tool or call_write_tool.',
    effect: 'read',
    input: z.strictObject({ search: z.string().optional(), cursor: pagingKeys.cursor }),
    async run({ search, cursor }, { actor }) {
      const all = available(actor.role);
      const named = all.filter(({ name }) => name === search);
      const matching = all.filter(({ name, toolset, description }) =>
        matchesSearch(search, name, toolset, description),
      );
      const byName = (tool: Operation): number => Number(matchesSearch(search, tool.name));
      const found = named.length > 0 ? named : search ? matching.sort((a, b) => byName(b) - byName(a)) : [];
      const [tools, info] = page(found, { cursor }, (tool): Found => {
        const { annotations: _, ...listing } = listingOf(tool);
        return { ...listing, call_with: gatewayFor(tool).name };
      });
      const toolsets: Record<string, string[]> = {};
      if (found.length === 0)
        for (const { toolset, name } of all) toolsets[toolset] = [...(toolsets[toolset] ?? []), name];
      return { tools, ...info, toolsets };
    },
    text: (list) =>
      pageText(
        list.total > 0 ? `${plural(list.total, 'tool')} found.` : 'Search for one of these to get its schema.',
        [
          ...list.tools.map(
            (tool) =>
              `${tool.name} (through ${tool.call_with}): ${tool.description}\n${JSON.stringify(tool.inputSchema)}`,
          ),
          ...Object.entries(list.toolsets).map(([toolset, names]) => `${toolset}: ${listed(names, names.length)}`),
        ],
        list,
      ),
  });
}
