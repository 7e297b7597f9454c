import { rm } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import manifest from '../examples/cli/package.json' with { type: 'json' };
import { onFirstUse } from './on-first-use.js';
import { saveToolLists } from './save-tool-lists.js';

const cli = fileURLToPath(new URL('../examples/cli', import.meta.url));

/** Bundles the command from source. Each command is a chunk of its own, so that it loads only what it uses. */
export async function buildCli(): Promise<void> {
  await rm(`${cli}/dist`, { recursive: true, force: true });
  await build({
    entryPoints: [`${cli}/src/main.ts`],
    outdir: `${cli}/dist`,
    bundle: true,
    splitting: true,
    minifySyntax: true,
    minifyWhitespace: true,
    format: 'esm',
    platform: 'node',
    target: 'node20',
    conditions: ['benchchain-source'],
    mainFields: ['module', 'main'],
    // What the command lists under `dependencies` is installed beside it; the rest is bundled.
    external: Object.keys(manifest.dependencies),
    // Bundled CommonJS modules expect `require`.
    banner: {
      js: "import{createRequire as __createRequire}from'node:module';const require=__createRequire(import.meta.url);",
    },
    plugins: [onFirstUse(`${cli}/dist`)],
    logLevel: 'warning',
  });
  await saveToolLists(cli);
}
