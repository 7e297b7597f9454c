import { callOperation, type Operation } from '@benchchain/operations';
import { openApp } from '../app.js';
import { type GlobalOptions, print } from '../output.js';
import { asPerson } from '../workbench.js';

export async function manageTokens(name: string, args: object, options: GlobalOptions): Promise<void> {
  const app = await openApp(options);
  const operation = app.operations.find((candidate) => candidate.name === name) as Operation;
  const { fields, text } = await callOperation(operation, args, asPerson(app));
  print(options, fields, () => text);
}
