import { denial, type Operation, type Workbench } from '@benchchain/operations';
import { type Channel, didYouMean, hasRole, quote, type Role, refuse } from '@benchchain/schema';
import { EVERYDAY_TOOLS, GATEWAYS, gatewayFor, throughGateway, toolFinder } from './compact.js';
import type { Waiting } from './guards/timing.js';
import { listingOf, type ToolListing } from './listing.js';
import { failureOf, type ToolResult } from './result.js';
import { selectTools, type ToolSelection } from './select.js';
import { Session } from './session.js';
import { withZod4Input } from './zod3.js';

export interface ToolKitOptions extends ToolSelection {
  workbench: Workbench;
  operations: readonly Operation[];
  /** Lists the everyday tools only, with a finder and two gateways for the rest. */
  compact?: boolean;
}

/** Who calls. The host sets this from the connection or the token, never from a call's arguments. */
export interface Caller {
  /** The assistant's name in the history. */
  name: string;
  /** At most the kit's own role, which is also the default. */
  role?: Role;
  /** Tells apart assistants of one name. */
  id?: string;
  channel?: Channel;
}

/** A selection of operations as tools, with the guards around them. It knows no MCP library and no transport. */
export class ToolKit {
  readonly #tools: Map<string, Operation>;
  readonly #sessions = new Map<string, Session>();

  constructor(private readonly options: ToolKitOptions) {
    // Tools above the role stay known, so that a call of one is told why it is refused.
    const selected = selectTools(options.operations, { ...options, role: 'author' }).map(withZod4Input);
    const finder = options.compact ? [toolFinder((role) => this.#allowed(role))] : [];
    this.#tools = new Map([...selected, ...finder].map((tool) => [tool.name, tool]));
  }

  list(role?: Role): ToolListing[] {
    const allowed = this.#allowed(this.#capped(role));
    if (!this.options.compact) return allowed.map(listingOf);
    const shown = allowed.filter(({ name }) => EVERYDAY_TOOLS.has(name) || name === 'find_tools');
    return [...shown, ...new Set(allowed.map(gatewayFor))].map(listingOf);
  }

  /** Never throws: a refusal or a fault is an error result with everything in its text. */
  async call(name: string, args: unknown, caller: Caller & Waiting): Promise<ToolResult> {
    try {
      const isGateway = this.options.compact && GATEWAYS.some((gateway) => gateway.name === name);
      const [operation, given] = isGateway
        ? throughGateway(name, args, (tool) => this.#find(tool))
        : [this.#find(name), args ?? {}];
      return await this.#session(caller).call(operation, given, caller);
    } catch (error) {
      return failureOf(error);
    }
  }

  /** Shows the assistant as connected until `disconnect` or the end of this process. */
  connect(caller: Caller): void {
    this.#session(caller).stay();
  }

  /** Shows this kit's assistants as gone. */
  disconnect(): void {
    for (const session of this.#sessions.values()) session.close();
    this.#sessions.clear();
  }

  #allowed(role: Role): Operation[] {
    return [...this.#tools.values()].filter((tool) => !denial(tool, { kind: 'assistant', role }));
  }

  #capped(role: Role | undefined): Role {
    const { role: most = 'author' } = this.options;
    return role && hasRole(most, role) ? role : most;
  }

  #find(name: string): Operation {
    return (
      this.#tools.get(name) ??
      refuse(
        'not-found',
        `There is no tool ${quote(name)} here.`,
        didYouMean(name, this.#tools.keys(), 'Use one from the tool list.'),
      )
    );
  }

  #session({ name, id = '', channel = 'mcp', ...caller }: Caller): Session {
    const role = this.#capped(caller.role);
    const key = [id, role, channel, name].join('\n');
    const session =
      this.#sessions.get(key) ?? new Session(this.options.workbench, { kind: 'assistant', name, role, channel });
    this.#sessions.set(key, session);
    return session;
  }
}
