import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { INSTRUCTIONS } from '@benchchain/mcp-tools';

export async function writeGuidance(root: string): Promise<void> {
  await writeFile(join(root, 'AGENTS.md'), `${INSTRUCTIONS}\n`, { flag: 'wx' }).catch(() => {});
}
