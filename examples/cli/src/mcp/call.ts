import { text } from 'node:stream/consumers';
import { ToolKit } from '@benchchain/mcp-tools';
import { messageOf, refuse } from '@benchchain/schema';
import { openApp } from '../app.js';
import { asUsage, EXIT, type GlobalOptions, print } from '../output.js';
import { launchDetached } from '../run/detached.js';
import { userFileReader } from './user-files.js';

export async function call(name: string, json: string | undefined, options: GlobalOptions): Promise<void> {
  const { workspace, workbench, operations } = await openApp(options);
  const launch = launchDetached(workspace.root);
  const readUserFile = userFileReader(workspace.root);
  const local = { ...workbench, launch, readUserFile };
  const kit = await asUsage(() => new ToolKit({ workbench: local, operations, names: [name] }));
  const args = await asUsage(async () => parseArguments(json === '-' ? await text(process.stdin) : (json ?? '{}')));
  const result = await kit.call(name, args, { name: 'command line' });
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
