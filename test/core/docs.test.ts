import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { Model } from '@benchchain/chain';
import { checkWorkspace } from '@benchchain/checks';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { ROOT, scratch, writeFiles } from '../support/workspaces.js';

const inFolder = (folder) => readdirSync(join(ROOT, folder)).map((name) => `${folder}/${name}`);
const PAGES = [
  'README.md',
  ...inFolder('docs'),
  ...[...inFolder('packages'), ...inFolder('examples')].map((folder) => `${folder}/README.md`),
].filter((page) => page.endsWith('.md') && existsSync(join(ROOT, page)));
const textOf = (page) => readFileSync(join(ROOT, page), 'utf8');
const blocksOf = (page, language) =>
  [...textOf(page).matchAll(/^```(\w+) ?(.*)\n([\s\S]*?)^```/gm)]
    .filter((block) => block[1] === language)
    .map(([, , label, code]) => ({ label, code }));

// Inside the checkout, so that the samples find the packages.
const FOLDER = join(ROOT, `.doc-samples-${process.pid}`);
const SAMPLES = PAGES.flatMap((page) =>
  blocksOf(page, 'ts').map((block, index) => ({ ...block, page, file: `${page.replace(/\W/g, '-')}-${index}.ts` })),
);
const node = (args, cwd) =>
  promisify(execFile)(process.execPath, args, { cwd }).catch((error) =>
    Promise.reject(new Error(error.stdout + error.stderr)),
  );

beforeAll(() => {
  mkdirSync(FOLDER);
  writeFiles(FOLDER, {
    ...Object.fromEntries(SAMPLES.map(({ file, code }) => [file, `${code}\nexport {};\n`])),
    'tsconfig.json': JSON.stringify({ extends: '../tsconfig.json', include: ['*.ts'], exclude: [] }),
  });
});
afterAll(() => rmSync(FOLDER, { recursive: true }));

test('every TypeScript sample compiles', { timeout: 240_000 }, async () => {
  await expect(node([join(ROOT, 'node_modules/typescript/bin/tsc'), '-p', FOLDER], ROOT)).resolves.toMatchObject({
    stdout: '',
  });
});

test.each(SAMPLES.filter(({ label }) => label !== 'no-run'))('$file runs', async ({ file }) => {
  const loader = pathToFileURL(join(ROOT, 'node_modules/tsx/dist/loader.mjs')).href;
  await expect(
    node(['--conditions=benchchain-source', '--import', loader, join(FOLDER, file)], scratch()),
  ).resolves.toBeDefined();
});

test.each(PAGES.filter((page) => blocksOf(page, 'yaml').some(({ label }) => label)))(
  'the files that %s shows check clean',
  (page) => {
    const files = blocksOf(page, 'yaml').filter(({ label }) => label);
    expect(checkWorkspace(Model.fromFiles(Object.fromEntries(files.map(({ label, code }) => [label, code]))))).toEqual(
      [],
    );
  },
);

test('every link between pages leads somewhere', () => {
  const links = PAGES.flatMap((page) =>
    [...textOf(page).matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map(([, target]) => join(dirname(page), target)),
  );
  expect(links.filter((link) => !existsSync(join(ROOT, link)))).toEqual([]);
});

test('every package has a README with a sample', () => {
  expect(inFolder('packages').filter((folder) => !SAMPLES.some(({ page }) => page === `${folder}/README.md`))).toEqual(
    [],
  );
});
