import { fromZod3, ToolKit } from '@benchchain/mcp-tools';
import { registerPrompts, registerTools } from '@benchchain/mcp-tools/register';
import { coreOperations } from '@benchchain/operations';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { expect, test } from 'vitest';
import * as z from 'zod';
import { z as z3 } from 'zod/v3';
import { inMemory } from '../support/memory.js';
import { clientOf, served, tool } from './support.js';

test("a subset registers on a host's server beside its own tools, with the guards", async () => {
  const server = new McpServer({ name: 'host', version: '1' });
  server.registerTool('own', {}, () => ({ content: [{ type: 'text', text: 'mine' }] }));
  const options = { workbench: inMemory().workbench, operations: coreOperations, names: ['about', 'create_procedure'] };
  registerTools(server, options);
  registerPrompts(server);
  const { client, call, ok, refused } = await clientOf(server, 'visitor');
  const { tools } = await client.listTools();
  expect(tools.map(({ name }) => name)).toEqual(['own', 'about', 'create_procedure']);
  expect(tools.slice(1)).toMatchObject(new ToolKit(options).list());
  expect((await call('own')).content[0].text).toBe('mine');
  expect(await refused('create_procedure', { nme: 'New' })).toContain('Did you mean "name"?');
  expect((await ok('about')).you).toContain('visitor');
  await ok('about');
  expect(await refused('about')).toContain('3 times');
  expect((await client.getPrompt({ name: 'build_a_procedure' })).messages[0].content.text).toContain('create_step');
});

test('a name that is not a tool for assistants cannot be selected', () => {
  const forPeople = tool('sign', async () => ({}), { only: ['person'] });
  expect(() => new ToolKit({ workbench: inMemory().workbench, operations: [forPeople], names: ['sign'] })).toThrow(
    'no tool "sign"',
  );
});

const Label = z3.object({
  text: z3.string().describe('What to print'),
  sizes: z3.array(z3.number()),
  copies: z3.number().default(1),
});

test.each([
  ['as it is', Label],
  ['through fromZod3', fromZod3(Label)],
])('a zod 3 schema works %s', async (_, input) => {
  const { client, ok, refused } = await served([tool('print_label', async (label) => label, { input })]);
  expect((await client.listTools()).tools.at(-1).inputSchema).toMatchObject({
    type: 'object',
    properties: { text: { type: 'string', description: 'What to print' }, sizes: { items: { type: 'number' } } },
    required: ['text', 'sizes'],
  });
  expect(await ok('print_label', { text: '0123', sizes: '[2]' })).toEqual({ text: '0123', sizes: [2], copies: 1 });
  expect(await refused('print_label', { sizes: ['big'] })).toMatch(
    /text is missing.*sizes\[0\].*Expected number.*"big"/s,
  );
});

test('a union at the root and a tuple are published in forms that clients take', async () => {
  const input = z.discriminatedUnion('shape', [
    z.object({ shape: z.literal('dot'), at: z.tuple([z.number(), z.number()]) }),
    z.object({ shape: z.literal('none') }),
  ]);
  const { client, ok } = await served([tool('draw', async (shape) => shape, { input })]);
  const { inputSchema } = (await client.listTools()).tools.at(-1);
  expect(Object.keys(inputSchema).sort()).toEqual(['properties', 'type']);
  expect(inputSchema.properties.shape.anyOf).toHaveLength(2);
  expect(inputSchema.properties.at).toMatchObject({ type: 'array', items: {} });
  expect(inputSchema.properties.at.prefixItems).toBeUndefined();
  expect(await ok('draw', { shape: 'dot', at: '[1,2]' })).toEqual({ shape: 'dot', at: [1, 2] });
});
