import { mkdir, readdir, rm } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { type BuildOptions, build, type Plugin } from 'esbuild';
import manifest from '../examples/cli/package.json' with { type: 'json' };
import { bundleLibraries, onFirstUse } from './on-first-use.js';
import { saveToolLists } from './save-tool-lists.js';

const cli = fileURLToPath(new URL('../examples/cli', import.meta.url));
const outdir = join(cli, 'dist');

/** These are started over and over, so each is bundled alone and holds only the parts of its libraries that it uses. */
const ALONE = ['core/check', 'run/run'];

const COMMON: BuildOptions = {
  outdir,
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
  logLevel: 'warning',
};

const leaveAlone: Plugin = {
  name: 'leave-alone',
  setup(bundler) {
    bundler.onResolve({ filter: /^\.\/\w+\.js$/ }, ({ path, resolveDir }) => {
      const alone = ALONE.some((entry) => join(resolveDir, path) === join(cli, `src/${entry}.js`));
      return alone ? { path, external: true } : undefined;
    });
  },
};

/** Bundles the command from source. Each command is a chunk of its own, so that it loads only what it uses. */
export async function buildCli(): Promise<void> {
  await mkdir(outdir, { recursive: true });
  // The pages have a build of their own.
  const stale = (await readdir(outdir)).filter((name) => name !== 'web');
  await Promise.all(stale.map((name) => rm(join(outdir, name), { recursive: true })));
  await Promise.all([
    build({ ...COMMON, entryPoints: [join(cli, 'src/main.ts')], plugins: [onFirstUse, leaveAlone] }),
    ...ALONE.map((entry) => {
      const chunkNames = `${basename(entry)}-[name]-[hash]`;
      return build({ ...COMMON, entryPoints: [join(cli, `src/${entry}.ts`)], chunkNames, plugins: [onFirstUse] });
    }),
    bundleLibraries(outdir),
  ]);
  await saveToolLists(cli);
}
