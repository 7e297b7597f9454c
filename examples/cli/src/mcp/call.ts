import { text } from 'node:stream/consumers';
import { callTool, selectTools } from '@benchchain/mcp-tools';
import type { Operation } from '@benchchain/operations';
import { type Actor, messageOf, refuse } from '@benchchain/schema';
import { openApp } from '../app.js';
import { asUsage, EXIT, type GlobalOptions, print } from '../output.js';
import { launchDetached } from '../run/detached.js';

const ACTOR: Actor = { kind: 'assistant', name: 'command line', role: 'author', channel: 'mcp' };

export async function call(name: string, json: string | undefined, options: GlobalOptions): Promise<void> {
  const { workspace, workbench, operations } = await openApp(options);
  const [tool] = await asUsage(() => selectTools(operations, { names: [name] }));
  const args = await asUsage(async () => parseArguments(json === '-' ? await text(process.stdin) : (json ?? '{}')));
  const result = await callTool(tool as Operation, args, {
    ...workbench,
    actor: ACTOR,
    launch: launchDetached(workspace.root),
  });
  const [{ text: answer }] = result.content;
  print(
    options,
    result.isError ? { error: answer, ...result.structuredContent } : result.structuredContent,
    () => answer,
  );
  process.exitCode = result.isError ? EXIT.notPassed : EXIT.ok;
}

function parseArguments(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch (error) {
    return refuse('invalid', `The arguments are not JSON: ${messageOf(error)}.`);
  }
}
