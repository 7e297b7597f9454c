import { callOperation, type Operation } from '@benchchain/operations';
import { quote, refuse } from '@benchchain/schema';
import { importRequirements, importTests } from '@benchchain/trace';
import { openApp } from '../app.js';
import { userFileReader } from '../mcp/user-files.js';
import { asUsage, type GlobalOptions, print } from '../output.js';
import { asPerson } from '../workbench.js';

interface ImportOptions extends GlobalOptions {
  preview?: boolean;
  source?: string;
  sheet?: string;
  column?: string[];
  procedure?: string;
  decimalComma?: boolean;
  overwrite?: boolean;
  prefix?: string;
}

export async function importFile(what: 'tests' | 'requirements', path: string, options: ImportOptions): Promise<void> {
  const { preview, source, sheet, procedure, decimalComma, overwrite, prefix, json } = options;
  const columns = await asUsage(() => options.column && Object.fromEntries(options.column.map(columnAndRole)));
  const common = { path, preview, source, sheet, columns, limit: json ? 1_000_000 : 50 };
  const [operation, args]: [Operation, object] =
    what === 'tests'
      ? [importTests, { ...common, procedure, decimal_comma: decimalComma, overwrite }]
      : [importRequirements, { ...common, prefix }];
  const context = { ...asPerson(await openApp(options)), readUserFile: userFileReader(process.cwd()) };
  const { fields, text } = await callOperation(operation, args, context);
  print(options, fields, () => text.replaceAll('a larger limit lists them', '--json lists them'));
}

function columnAndRole(given: string): [string, string] {
  const at = given.lastIndexOf('=');
  if (at < 1) refuse('invalid', `--column ${quote(given)} names no role.`, 'Write it as "Check point=name".');
  return [given.slice(0, at), given.slice(at + 1).trim()];
}
