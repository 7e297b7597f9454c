import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync, symlinkSync } from 'node:fs';
import { join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { publishedIn } from '../../scripts/workspace-packages.js';
import { ROOT, scratch } from '../support/workspaces.js';

const manifestOf = (folder) => JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));

test('a git install of the root gets the command and all that it leaves unbundled', () => {
  const [root, command] = [manifestOf(ROOT), manifestOf(join(ROOT, 'examples/cli'))];
  expect(root.dependencies).toEqual(command.dependencies);
  expect(root.files).toEqual(command.files.map((path) => `examples/cli/${path}`));
});

test('the changesets apply, and leave every published package at one version', () => {
  const copy = scratch();
  const folders = [...publishedIn('packages'), ...publishedIn('examples')].map(({ folder }) => relative(ROOT, folder));
  for (const folder of ['.', ...folders])
    cpSync(join(ROOT, folder, 'package.json'), join(copy, folder, 'package.json'));
  for (const folder of ['.changeset', 'examples']) {
    const filter = (path) => !/[\\/](node_modules|dist|src|templates)$/.test(path);
    cpSync(join(ROOT, folder), join(copy, folder), { recursive: true, filter });
  }
  symlinkSync(join(ROOT, 'node_modules'), join(copy, 'node_modules'), 'junction');
  execFileSync(process.execPath, [join(ROOT, 'node_modules/@changesets/cli/bin.js'), 'version'], { cwd: copy });
  expect(new Set(folders.map((folder) => manifestOf(join(copy, folder)).version)).size).toBe(1);
});
