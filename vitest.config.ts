import { defineConfig } from 'vitest/config';

export default defineConfig({
  // Tests import sibling packages from source, so that they need no build.
  ssr: { resolve: { conditions: ['benchchain-source'] } },
  test: {
    include: ['{packages,examples}/*/{src,test}/**/*.test.{ts,tsx}', 'test/**/*.test.ts'],
    setupFiles: ['test/support/isolate.ts'],
    globalSetup: ['test/support/build.ts'],
    // Many tests wait for a child process, so every core gets a worker.
    maxWorkers: '100%',
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
