import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { build } from 'tsup';
import { emitDeclarations } from './emit-declarations.js';
import { libraries, type WorkspacePackage } from './workspace-packages.js';

/** One file for each subpath. What they share goes into chunks, and every other package stays an import. */
async function bundle({ folder, entries }: WorkspacePackage): Promise<void> {
  const outDir = join(folder, 'dist');
  await rm(outDir, { recursive: true, force: true });
  await build({
    config: false,
    entry: Object.fromEntries(
      entries.map((entry) => [
        entry.default.replace(/^\.\/dist\/(.*)\.js$/, '$1'),
        join(folder, entry['benchchain-source']),
      ]),
    ),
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

const packages = libraries();
await Promise.all(packages.map(bundle));
emitDeclarations(packages);
console.log(`Built ${packages.length} packages.`);
