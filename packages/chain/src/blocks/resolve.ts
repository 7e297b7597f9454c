import { type DoesOf, didYouMean, hasError, listed, own, quote, type Value } from '@benchchain/schema';
import type { Action, ResolvedPoint } from '../action.js';
import type { Library } from '../resolve/action.js';
import type { Values } from '../resolve/values.js';
import { blocksPath, codePaths, scriptPath } from './files.js';

function missingFile(path: string, values: Values, { model }: Library): undefined {
  const fix = didYouMean(path, codePaths(model), 'Write that file first.');
  return values.report(['file'], { rule: 'unknown-file', message: `There is no ${path}.`, fix });
}

export function resolveBlocks(does: DoesOf<'blocks'>, values: Values, library: Library): Action | undefined {
  const path = blocksPath(does.file);
  const program = library.program(path);
  if (!program) return missingFile(path, values, library);
  if (hasError(program.findings)) {
    const lines = new Set(program.findings.flatMap(({ severity, line }) => (severity === 'error' ? `${line}` : [])));
    const message = `${path} does not build, at line ${listed(lines)}.`;
    return values.report(['file'], { rule: 'blocks-do-not-build', message, fix: 'build_blocks says why.' });
  }
  const names = program.inputs.map(({ name }) => name);
  for (const name of Object.keys(does.with ?? {}).filter((key) => !names.includes(key))) {
    const fix = didYouMean(name, names, 'Take it out, or add the input.');
    values.report(['with', name], { rule: 'unknown-key', message: `${path} has no input ${quote(name)}.`, fix });
  }
  const inputs = program.inputs.map(({ name, type }) => {
    const written = own(does.with, name);
    if (written !== undefined) return [name, values.value(written, type, ['with', name]) as Value];
    const fix = `Add it, as in with: { ${name}: "{${name}}" }.`;
    return [name, values.report(['with'], { rule: 'missing-key', message: `${path} needs ${quote(name)}.`, fix })];
  });
  return { type: 'blocks', program, inputs: Object.fromEntries(inputs) };
}

export function resolveScript(does: DoesOf<'script'>, values: Values, library: Library): Action | undefined {
  const path = scriptPath(does.file);
  const source = /\.m?js$/.test(path) ? library.model.document(path)?.text : undefined;
  if (source === undefined) return missingFile(path, values, library);
  const points = (does.points ?? []).flatMap((name, index): ResolvedPoint | [] => {
    const point = library.point(name);
    return 'access' in point ? point : (values.report(['points', index], { rule: 'unknown-point', ...point }) ?? []);
  });
  const inputs = Object.entries(does.with ?? {}).map(([name, text]) => [name, values.withUnit(text, ['with', name])]);
  const timeoutMs = values.milliseconds(does.timeout ?? '1 min', ['timeout']);
  return { type: 'script', path, source, points, timeoutMs, inputs: Object.fromEntries(inputs) };
}
