import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import manifest from '../package.json' with { type: 'json' };
import { registerTools, type ToolOptions } from './register.js';

export const INSTRUCTIONS = `Benchchain is a hardware test workbench. A test case uses steps by their sentences; a step uses data points by name; a bench binds points to devices.
Call about first. Then: data points, steps (reuse sentences), test cases, check_procedure, start_dry_run, explain_run.
Every check judges a data point against criteria; never ask the operator for a verdict. No bench is needed: in a dry run you serve the points.
A dry run proves that the test runs, and nothing about a unit. Only a person starts a real run, and whatever you change awaits their review.`;

/** A new server with the selected tools. Connect it to a transport of your choice. */
export function createServer(options: ToolOptions): McpServer {
  const server = new McpServer({ name: 'benchchain', version: manifest.version }, { instructions: INSTRUCTIONS });
  registerTools(server, options);
  return server;
}
