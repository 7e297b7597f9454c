import { fileURLToPath } from 'node:url';
import { build, type Plugin } from 'esbuild';

const root = fileURLToPath(new URL('..', import.meta.url));

/** Large libraries that synchronous code needs now and then, each with the one name that is imported from it. */
const LIBRARIES: Record<string, string> = { re2js: 'RE2JS', acorn: 'parse', htmlparser2: 'Parser' };

function standIn(library: string): string {
  const name = LIBRARIES[library];
  return `import { createRequire } from 'node:module';
    const real = () => createRequire(import.meta.url)('./${library}.cjs').${name};
    let loaded;
    export const ${name} = /* @__PURE__ */ new Proxy(function () {}, {
      get: (_, key) => (loaded ??= real())[key],
      apply: (_, self, args) => (loaded ??= real()).apply(self, args),
      construct: (_, args) => new (loaded ??= real())(...args),
    });`;
}

/** Loads each of those libraries when it is first touched: parsing code is most of a start. */
export const onFirstUse: Plugin = {
  name: 'on-first-use',
  setup(bundler) {
    const filter = new RegExp(`^(${Object.keys(LIBRARIES).join('|')})$`);
    bundler.onResolve({ filter }, ({ path }) => ({ path, namespace: 'stand-in' }));
    bundler.onLoad({ filter, namespace: 'stand-in' }, ({ path }) => ({ contents: standIn(path) }));
  },
};

/** Writes the files that `onFirstUse` loads. */
export async function bundleLibraries(outdir: string): Promise<void> {
  for (const [library, name] of Object.entries(LIBRARIES)) {
    const stdin = { contents: `export { ${name} } from '${library}';`, resolveDir: root };
    await build({ stdin, outfile: `${outdir}/${library}.cjs`, bundle: true, minify: true, platform: 'node' });
  }
}
