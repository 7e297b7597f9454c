import { readFile, stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import { quote, refuse } from '@benchchain/schema';

/** Reads a file that the user named, such as a picture. Only for an assistant that runs on this machine. */
export function userFileReader(root: string): (path: string, mostBytes: number) => Promise<Uint8Array> {
  return async (path, mostBytes) => {
    const file = resolve(root, path);
    const stats = await stat(file).catch(() => undefined);
    if (!stats?.isFile()) refuse('not-found', `There is no file ${quote(path)}.`, 'Give its full path.');
    if (stats.size > mostBytes)
      refuse('too-large', `${quote(path)} has ${stats.size} bytes, and the limit is ${mostBytes}.`);
    return readFile(file);
  };
}
