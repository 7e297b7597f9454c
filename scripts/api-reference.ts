import { join } from 'node:path';
import { Application, type Context, Converter, type DeclarationReflection, ReflectionKind } from 'typedoc';
import { publishedIn, ROOT } from './workspace-packages.js';

/** TypeDoc would name a module after its file; a reader looks for what they import. */
const specifiers = new Map(
  publishedIn('packages').flatMap(({ folder, entries }) =>
    Object.entries(entries).map(([specifier, entry]) => [join(folder, entry['benchchain-source']), specifier]),
  ),
);

const entryPoints = [...specifiers.keys()].map((file) => file.replaceAll('\\', '/'));
const app = await Application.bootstrapWithPlugins({ options: join(ROOT, 'typedoc.json'), entryPoints });
app.converter.on(Converter.EVENT_CREATE_DECLARATION, (context: Context, reflection: DeclarationReflection) => {
  if (!reflection.kindOf(ReflectionKind.Module)) return;
  const file = context.getSymbolFromReflection(reflection)?.declarations?.[0]?.getSourceFile().fileName ?? '';
  reflection.name = specifiers.get(join(file)) ?? reflection.name;
});
const project = await app.convert();
if (project) await app.generateOutputs(project);
process.exitCode = project && !app.logger.hasErrors() ? 0 : 1;
