import { registerTools } from '@benchchain/mcp-tools/register';
import { coreOperations, createWorkbench } from '@benchchain/operations';
import { Workspace } from '@benchchain/workspace';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { addRail, manualPoints } from './tools.js';

const server = new McpServer({ name: 'power-team', version: '1.0.0' });
registerTools(server, {
  workbench: createWorkbench({ store: new Workspace(process.argv[2] ?? '.', { watch: true }) }),
  operations: [...coreOperations, addRail, manualPoints],
  toolsets: ['team'],
  names: ['list_data_points', 'check_procedure'],
});
await server.connect(new StdioServerTransport());
