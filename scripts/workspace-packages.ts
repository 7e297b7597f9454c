import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));

/** One subpath of an `exports` map. */
export interface Entry {
  'benchchain-source': string;
  types: string;
  default: string;
}

export interface WorkspacePackage {
  name: string;
  folder: string;
  entries: Entry[];
}

/** The libraries under `packages/`. */
export function libraries(): WorkspacePackage[] {
  return readdirSync(join(ROOT, 'packages'))
    .map((name) => join(ROOT, 'packages', name))
    .filter((folder) => existsSync(join(folder, 'package.json')))
    .map((folder) => {
      const manifest: { name: string; exports: Record<string, Entry | string> } = JSON.parse(
        readFileSync(join(folder, 'package.json'), 'utf8'),
      );
      // A subpath that is a plain string names a file that is shipped as it is.
      const entries = Object.values(manifest.exports).filter((entry) => typeof entry !== 'string');
      return { name: manifest.name, folder, entries };
    });
}
