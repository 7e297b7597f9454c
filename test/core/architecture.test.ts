import { readdirSync, readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { join, relative, resolve } from 'node:path';
import { build } from 'esbuild';
import { describe, expect, test } from 'vitest';
import { ROOT } from '../support/workspaces.js';

/** A package imports only those before it. */
const PURE = ['schema', 'chain', 'queue', 'marking', 'checks', 'runner', 'dryrun', 'operations'];
const LAYERS = [...PURE, 'bench', 'workspace', 'results', 'trace', 'mcp-tools', 'chat', 'station'];

const IMPORT = /^(?:import|export)\b[^;'"`=]*?from '([^']+)'|^import '([^']+)'|\bimport\('([^']+)'\)/gm;

function importsOf(folder) {
  const source = join(ROOT, folder, 'src');
  const files = readdirSync(source, { recursive: true }).filter((file) => /(?<!\.test)\.tsx?$/.test(file));
  return files.flatMap((file) =>
    [...readFileSync(join(source, file), 'utf8').matchAll(IMPORT)].map((match) => ({
      file: join(source, file),
      specifier: match[1] ?? match[2] ?? match[3],
    })),
  );
}

const packageOf = (specifier) => /^(@[^/]+\/)?[^/]+/.exec(specifier)[0];
const folders = (parent) => readdirSync(join(ROOT, parent)).map((name) => `${parent}/${name}`);

test('every package has its place in the order', () => {
  expect(readdirSync(join(ROOT, 'packages')).sort()).toEqual([...LAYERS].sort());
});

describe.each(readdirSync(join(ROOT, 'packages')))('%s', (name) => {
  const imports = importsOf(`packages/${name}`).filter(({ specifier }) => !specifier.startsWith('.'));

  test('imports only packages below it', () => {
    const below = LAYERS.slice(0, LAYERS.indexOf(name)).map((layer) => `@benchchain/${layer}`);
    expect(
      imports.filter(({ specifier }) => specifier.startsWith('@benchchain/') && !below.includes(packageOf(specifier))),
    ).toEqual([]);
  });

  test('declares what it imports, and imports what it declares', () => {
    const { dependencies = {}, peerDependencies = {} } = JSON.parse(
      readFileSync(join(ROOT, 'packages', name, 'package.json'), 'utf8'),
    );
    const used = new Set(
      imports.filter(({ specifier }) => !isBuiltin(specifier)).map(({ specifier }) => packageOf(specifier)),
    );
    expect([...used].filter((needed) => !(needed in dependencies || needed in peerDependencies))).toEqual([]);
    expect(
      Object.keys(dependencies).filter((declared) => !used.has(declared) && !declared.startsWith('@types/')),
    ).toEqual([]);
  });
});

test.each([...folders('packages'), ...folders('examples')])(
  '%s reaches others only through their public exports',
  (folder) => {
    const outside = ({ file, specifier }) =>
      specifier.startsWith('.') && relative(join(ROOT, folder), resolve(file, '..', specifier)).startsWith('..');
    expect(importsOf(folder).filter(outside)).toEqual([]);
  },
);

test.each(PURE)('%s bundles for a browser', async (name) => {
  const { metafile } = await build({
    entryPoints: [join(ROOT, 'packages', name, 'src/index.ts')],
    bundle: true,
    write: false,
    metafile: true,
    platform: 'browser',
    format: 'esm',
    conditions: ['benchchain-source'],
    logLevel: 'silent',
  });
  expect(Object.values(metafile.outputs).flatMap((output) => output.imports)).toEqual([]);
  const ours = Object.keys(metafile.inputs).filter(
    (file) => file.startsWith('packages/') && !file.includes('node_modules'),
  );
  expect(
    ours.filter((file) =>
      /\b(process\.\w+|Buffer)\b(?!\s*\*\/)/.test(
        readFileSync(join(ROOT, file), 'utf8').replace(/\/\/.*|\/\*[\s\S]*?\*\//g, ''),
      ),
    ),
  ).toEqual([]);
});
