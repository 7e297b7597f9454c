import type { Command } from 'commander';

export function addBlocksCommands(_program: Command): void {}
