import { writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { EVERYDAY_TOOLS, inputSchemaOf, type JsonSchema, selectTools } from '@benchchain/mcp-tools';
import { type Operation, roleOf } from '@benchchain/operations';
import { openApp } from '../examples/cli/src/app.js';

export const REFERENCE = fileURLToPath(new URL('../docs/tools.md', import.meta.url));
const ANY_WORKSPACE = fileURLToPath(new URL('../test/fixtures/converter', import.meta.url));

const EFFECTS = { read: 'Reads', write: 'Adds', change: 'Changes or deletes', run: 'Starts or steers a run' };

/** Keeps text from being read as HTML or as the end of a table cell. */
const escaped = (text: string): string => text.replace(/[<|*]/g, '\\$&').replaceAll('\n', ' ');

function typeOf(schema: JsonSchema): string {
  const { type, items, properties, required = [] } = schema;
  const choices = (schema.enum ?? ('const' in schema ? [schema.const] : undefined)) as unknown[] | undefined;
  const branches = (schema.anyOf ?? schema.oneOf) as JsonSchema[] | undefined;
  if (choices) return choices.map((choice) => `\`${choice}\``).join(', ');
  if (branches) return branches.map(typeOf).join(' or ');
  if (items) return `list of ${items.description ?? typeOf(items)}`;
  if (!properties) return Array.isArray(type) ? 'value' : (type ?? 'any');
  return `{${Object.keys(properties)
    .map((key) => (required.includes(key) ? key : `${key}?`))
    .join(', ')}}`;
}

function section(tool: Operation): string[] {
  const { properties = {}, required = [] } = inputSchemaOf(tool);
  const rows = Object.entries(properties).map(([name, schema]) => {
    const cells = [`\`${name}\``, typeOf(schema), required.includes(name) ? 'yes' : '', schema.description ?? ''];
    return `| ${cells.map(escaped).join(' | ')} |`;
  });
  const compact = EVERYDAY_TOOLS.has(tool.name) ? ' Listed with `--compact`.' : '';
  return [
    `### ${tool.name}`,
    escaped(tool.description),
    `${EFFECTS[tool.effect]}. Role: ${roleOf(tool)}.${compact}`,
    ...(rows.length > 0 ? [['| Argument | Type | Required | Notes |', '|---|---|---|---|', ...rows].join('\n')] : []),
  ];
}

/** The text of docs/tools.md, from the declarations of the command's tools. */
export async function toolReference(): Promise<string> {
  const tools = selectTools((await openApp({ workspace: ANY_WORKSPACE })).operations);
  const toolsets = [...new Set(tools.map(({ toolset }) => toolset))].map((name) => ({
    name,
    members: tools.filter(({ toolset }) => toolset === name),
  }));
  const index = toolsets.map(
    ({ name, members }) => `| \`${name}\` | ${members.map((tool) => `[${tool.name}](#${tool.name})`).join(', ')} |`,
  );
  return `${[
    '# Tool reference',
    `The ${tools.length} tools of \`benchchain mcp\`, by toolset. \`npm run docs:tools\` generates this page from their declarations. [Assistants](assistants.md) says how to connect one.`,
    ['| Toolset | Tools |', '|---|---|', ...index].join('\n'),
    ...toolsets.flatMap(({ name, members }) => [`## Toolset ${name}`, ...members.flatMap(section)]),
  ].join('\n\n')}\n`;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) writeFileSync(REFERENCE, await toolReference());
