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
  dependencies: string[];
  /** By what a user imports, such as `@benchchain/station/tokens`. */
  entries: Record<string, Entry>;
}

interface Manifest {
  name: string;
  private?: boolean;
  exports?: Record<string, Entry | string>;
  dependencies?: Record<string, string>;
}

/** The packages under one folder that are published. */
export function publishedIn(parent: 'packages' | 'examples'): WorkspacePackage[] {
  return readdirSync(join(ROOT, parent)).flatMap((child) => {
    const folder = join(ROOT, parent, child);
    const file = join(folder, 'package.json');
    const manifest: Manifest | undefined = existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : undefined;
    if (!manifest || manifest.private) return [];
    const { name, exports = {}, dependencies = {} } = manifest;
    // A subpath that is a plain string names a file that is shipped as it is.
    const entries = Object.entries(exports).flatMap(([subpath, entry]) =>
      typeof entry === 'string' ? [] : [[name + subpath.slice(1), entry] as const],
    );
    return [{ name, folder, dependencies: Object.keys(dependencies), entries: Object.fromEntries(entries) }];
  });
}
