import {
  cpSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const CONVERTER = join(ROOT, 'test/fixtures/converter');

/** A folder that is removed when the test ends. */
export function scratch() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'benchchain-')));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}

export function writeFiles(folder, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

/** A workspace that holds only these files. */
export function workspaceOf(files = {}) {
  return writeFiles(scratch(), { 'benchchain.yaml': 'format: 1\n', ...files });
}

/** A copy of the buck converter workspace, with these files added or replaced. */
export function converter(files = {}) {
  const folder = scratch();
  cpSync(CONVERTER, folder, { recursive: true });
  return writeFiles(folder, files);
}

/** Every tracked file's text by its path. */
export function filesOf(folder = CONVERTER) {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = entries.map((entry) => relative(folder, join(entry.parentPath, entry.name)).replaceAll('\\', '/'));
  return Object.fromEntries(
    paths
      .filter((path) => !path.startsWith('.benchchain/'))
      .map((path) => [path, readFileSync(join(folder, path), 'utf8')]),
  );
}
