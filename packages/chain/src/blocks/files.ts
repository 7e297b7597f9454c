import type { Does } from '@benchchain/schema';
import type { Model } from '../model.js';

export const BLOCKS_FOLDER = 'local/blocks';
export const SCRIPTS_FOLDER = 'local/scripts';

/** The path of a block file that is named as `power/droop`, with or without its folder and ending. */
export function blocksPath(file: string): string {
  return `${BLOCKS_FOLDER}/${blocksName(file)}.blocks`;
}

export function blocksName(file: string): string {
  return file.replace(/^local\/blocks\//, '').replace(/\.blocks$/, '');
}

export function scriptPath(file: string): string {
  return file.startsWith(`${SCRIPTS_FOLDER}/`) ? file : `${SCRIPTS_FOLDER}/${file}`;
}

/** The block file or script that a step runs, if it runs one. */
export function codePathOf(does: Does): string | undefined {
  return does.type === 'blocks' ? blocksPath(does.file) : does.type === 'script' ? scriptPath(does.file) : undefined;
}

export function isBlocksPath(path: string): boolean {
  return path.endsWith('.blocks');
}

export function codePaths(model: Model): string[] {
  return model.documents('code').map(({ path }) => path);
}
