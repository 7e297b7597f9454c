import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { build } from 'tsup';
import { emitDeclarations } from './emit-declarations.js';
import { publishedIn, ROOT, type WorkspacePackage } from './workspace-packages.js';

/** What entries share goes into chunks, and every other package stays an import. */
async function bundle(folder: string, entry: Record<string, string>): Promise<void> {
  const outDir = join(folder, 'dist');
  await rm(outDir, { recursive: true, force: true });
  await build({
    config: false,
    entry,
    outDir,
    format: 'esm',
    target: 'node20',
    splitting: true,
    removeNodeProtocol: false,
    silent: true,
    esbuildOptions(options) {
      options.packages = 'external';
      options.absWorkingDir = folder;
    },
  });
}

function sourcesByOutput({ folder, entries }: WorkspacePackage): Record<string, string> {
  const outputName = (file: string): string => file.replace(/^\.\/dist\/(.*)\.js$/, '$1');
  return Object.fromEntries(
    Object.values(entries).map((entry) => [outputName(entry.default), join(folder, entry['benchchain-source'])]),
  );
}

const packages = publishedIn('packages');
const desktop = join(ROOT, 'examples/desktop');
await Promise.all([
  ...packages.map((library) => bundle(library.folder, sourcesByOutput(library))),
  bundle(desktop, { main: join(desktop, 'src/main.ts') }),
]);
emitDeclarations(packages);
console.log(`Built ${packages.length} packages and the desktop app.`);
