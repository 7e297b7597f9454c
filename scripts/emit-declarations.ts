import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join, posix, relative, sep } from 'node:path';
import ts from 'typescript';
import { type Entry, ROOT, type WorkspacePackage } from './workspace-packages.js';

const PACKAGES = join(ROOT, 'packages');

/**
 * Writes `dist/**.d.ts` for every package from one program. A program for each package, as tsup would make, reads
 * zod and the packages below again each time.
 */
export function emitDeclarations(packages: readonly WorkspacePackage[]): void {
  const { config } = ts.readConfigFile(join(ROOT, 'tsconfig.json'), ts.sys.readFile);
  // With Node's resolution, the imports that the compiler writes by itself work for every user.
  const strictest = { module: 'NodeNext', moduleResolution: 'NodeNext' };
  const { options } = ts.convertCompilerOptionsFromJson({ ...config.compilerOptions, ...strictest }, ROOT);
  const sources = packages.flatMap(({ folder, entries }) =>
    Object.values(entries).map((entry) => join(folder, entry['benchchain-source'])),
  );
  // `npm run typecheck` checks the function bodies.
  const emitting = { noEmit: false, noCheck: true, declaration: true, emitDeclarationOnly: true };
  const { diagnostics } = ts.createProgram(sources, { ...options, ...emitting }).emit(undefined, (file, text) => {
    const [name = '', , ...rest] = relative(PACKAGES, file).split(sep);
    write(join(PACKAGES, name, 'dist', ...rest), text);
  });
  if (diagnostics.length > 0) throw new Error(ts.formatDiagnostics(diagnostics, ts.createCompilerHost(options)));
  for (const { folder, entries } of packages) for (const entry of Object.values(entries)) forward(folder, entry);
}

/** Declarations mirror `src/`, so a subpath that promises them elsewhere gets a file that points there. */
function forward(folder: string, entry: Entry): void {
  const mirrored = entry['benchchain-source'].replace(/^\.\/src\/(.*)\.ts$/, './dist/$1');
  if (entry.types === `${mirrored}.d.ts`) return;
  write(join(folder, entry.types), `export * from './${posix.relative(posix.dirname(entry.types), mirrored)}.js';\n`);
}

function write(file: string, text: string): void {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text);
}
