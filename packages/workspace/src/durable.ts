import * as fs from 'node:fs';
import { dirname } from 'node:path';
import type { FileContent } from '@benchchain/chain';

const TRIES = 12;

export function writeDurably(file: string, content: FileContent, mode?: number): void {
  fs.mkdirSync(dirname(file), { recursive: true });
  const descriptor = fs.openSync(file, 'w');
  try {
    fs.writeFileSync(descriptor, content);
    if (mode !== undefined) fs.fchmodSync(descriptor, mode);
    fs.fsyncSync(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

export function syncFolder(folder: string): void {
  // Windows cannot open a folder, and journals its renames itself.
  if (process.platform === 'win32') return;
  const descriptor = fs.openSync(folder, 'r');
  try {
    fs.fsyncSync(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

/** On Windows a virus scanner or an indexer holds a file for a moment. This waits about a second at most. */
export function retrying(operation: () => void): void {
  for (let attempt = 1; ; attempt++) {
    try {
      operation();
      return;
    } catch (error) {
      const passing = ['EPERM', 'EACCES', 'EBUSY'].includes((error as NodeJS.ErrnoException).code ?? '');
      if (!passing || attempt === TRIES) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, attempt * 15);
    }
  }
}
