import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';

// Runs the fault trials and every property test with more effort. `npm run stress -- SEED` repeats a run.
const seed = process.argv[2] ?? String(Math.floor(Math.random() * 2 ** 31));
const sources = ['test', ...readdirSync('packages').map((name) => `packages/${name}/src`)];
const files = sources
  .flatMap((folder) =>
    readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((file) => `${folder}/${file.replaceAll('\\', '/')}`),
  )
  .filter(
    (file) =>
      file.endsWith('.test.ts') &&
      (file.startsWith('test/faults/') || readFileSync(file, 'utf8').includes('support/property.js')),
  );

console.log(`Seed ${seed}`);
const { status } = spawnSync(
  process.execPath,
  ['node_modules/vitest/vitest.mjs', 'run', '--testTimeout=900000', ...files],
  {
    stdio: 'inherit',
    env: { ...process.env, BENCHCHAIN_SEED: seed, BENCHCHAIN_EFFORT: '20' },
  },
);
process.exitCode = status ?? 1;
