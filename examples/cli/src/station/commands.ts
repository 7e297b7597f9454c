import type { Command } from 'commander';

export function addStationCommands(_program: Command): void {}
