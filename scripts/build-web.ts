import { fileURLToPath } from 'node:url';
import { build, defaultClientConditions } from 'vite';

const examples = fileURLToPath(new URL('../examples', import.meta.url));

/** Bundles the pages into the command's `dist`, from where `benchchain serve` serves them. */
export async function buildWeb(): Promise<void> {
  await build({
    root: `${examples}/web`,
    configFile: false,
    logLevel: 'warn',
    resolve: { conditions: ['benchchain-source', ...defaultClientConditions] },
    // A test runner sets NODE_ENV, and its pages must be the ones that users get.
    define: { 'process.env.NODE_ENV': '"production"' },
    oxc: { jsx: { development: false } },
    build: {
      outDir: `${examples}/cli/dist/web`,
      emptyOutDir: true,
      assetsInlineLimit: 0,
      chunkSizeWarningLimit: 2000,
      // Libraries mark modules "use client" for server rendering, which these pages do not have.
      rolldownOptions: { checks: { moduleLevelDirective: false } },
    },
  });
}
