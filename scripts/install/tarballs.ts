import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { publint } from 'publint';
import { formatMessage } from 'publint/utils';
import { ROOT, type WorkspacePackage } from '../workspace-packages.js';
import { run } from './project.js';

export interface Packed extends WorkspacePackage {
  tarball: string;
}

export async function pack(packages: readonly WorkspacePackage[], folder: string): Promise<Packed[]> {
  const chosen = packages.map(({ name }) => `--workspace=${name}`);
  const files: { name: string; filename: string }[] = JSON.parse(
    await run(ROOT, 'npm', 'pack', '--json', `--pack-destination=${folder}`, ...chosen),
  );
  const tarballs = new Map(files.map(({ name, filename }) => [name, join(folder, filename)]));
  return packages.map((one) => ({ ...one, tarball: tarballs.get(one.name) as string }));
}

/** The tarballs of these packages and of those of ours that they need, which no registry has yet. */
export function tarballsFor(packed: readonly Packed[], ...names: string[]): string[] {
  const needed = packed.filter(({ name }) => names.includes(name));
  return [
    ...new Set(needed.flatMap(({ tarball, dependencies }) => [tarball, ...tarballsFor(packed, ...dependencies)])),
  ];
}

/** Fails on any error or warning of publint, and on types that do not resolve as the code does. */
export async function lint({ name, tarball, entries }: Packed): Promise<void> {
  const { buffer } = new Uint8Array(readFileSync(tarball));
  const { messages, pkg } = await publint({ pack: { tarball: buffer }, level: 'warning' });
  if (messages.length > 0) throw new Error(messages.map((one) => `${name}: ${formatMessage(one, pkg)}`).join('\n'));
  if (Object.keys(entries).length === 0) return;
  await run(ROOT, join(ROOT, 'node_modules/.bin/attw'), tarball, '--profile=esm-only', '--no-definitely-typed');
}
