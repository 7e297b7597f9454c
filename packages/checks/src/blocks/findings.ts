import { isBlocksPath, type Model, perLibrary, resolverFor } from '@benchchain/chain';
import { type Finding, messageOf } from '@benchchain/schema';
import { type Program, parse } from 'acorn';

const scriptsChecked = perLibrary(() => new Map<string, Finding[]>());

/** What is wrong in a block file or a script, each at its own line. A script is parsed and never run. */
export function codeFindings(model: Model, path: string): Finding[] {
  const document = model.document(path);
  if (!document || document.findings.length > 0) return [];
  if (isBlocksPath(path)) return resolverFor(model).program(path)?.findings ?? [];
  const checked = scriptsChecked(model);
  if (!checked.has(path)) checked.set(path, scriptFindings(path, document.text));
  return checked.get(path) as Finding[];
}

function exportsDefault(node: Program['body'][number]): boolean {
  if (node.type !== 'ExportNamedDeclaration') return node.type === 'ExportDefaultDeclaration';
  return node.specifiers.some(({ exported }) => 'name' in exported && exported.name === 'default');
}

function scriptFindings(file: string, text: string): Finding[] {
  const finding = (line: number, message: string, fix: string): Finding[] => [
    { rule: 'script-does-not-load', severity: 'error', file, line, message, fix },
  ];
  try {
    const { body } = parse(text.replace(/^\ufeff/, ''), {
      ecmaVersion: 'latest',
      sourceType: 'module',
      locations: true,
    });
    const imports = body.flatMap((node) => {
      const from = 'source' in node ? node.source?.value : undefined;
      if (typeof from !== 'string' || from.startsWith('node:')) return [];
      const message = `An approval covers this file alone, so it cannot import ${from}.`;
      return finding(node.loc?.start.line ?? 1, message, 'Import only node: modules.');
    });
    if (body.some(exportsDefault)) return imports;
    return [
      ...imports,
      ...finding(1, 'The script exports no default.', 'Write export default async function (bench, inputs).'),
    ];
  } catch (error) {
    const { loc } = error as { loc?: { line: number } };
    return finding(loc?.line ?? 1, `The script does not parse: ${messageOf(error)}.`, 'Correct the JavaScript.');
  }
}
