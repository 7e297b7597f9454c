import { execFile } from 'node:child_process';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';

/** Saves the built command's tool lists beside it. `benchchain mcp` answers from them while its tools load. */
export async function saveToolLists(cli: string): Promise<void> {
  const workspace = await mkdtemp(join(tmpdir(), 'benchchain-'));
  const save = async (file: string, ...flags: string[]): Promise<void> => {
    const args = [join(cli, 'bin/benchchain.js'), 'mcp', '--list', '--json', '-w', workspace, ...flags];
    await writeFile(join(cli, 'dist', file), (await promisify(execFile)(process.execPath, args)).stdout);
  };
  try {
    await writeFile(join(workspace, 'benchchain.yaml'), 'format: 1\n');
    await Promise.all([save('tools.json'), save('tools-compact.json', '--compact')]);
  } finally {
    await rm(workspace, { recursive: true });
  }
}
