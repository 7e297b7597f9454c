import * as fs from 'node:fs';
import { homedir, hostname } from 'node:os';
import { join } from 'node:path';
import type { ResolvedPoint } from '@benchchain/chain';
import { type Bench, hashOf, messageOf } from '@benchchain/schema';
import { holdName } from './name-lock.js';

/** Left beside a device from before its first write until its safe state is confirmed. It holds all that takes. */
export interface UnsafeFlag {
  /** The run that left it. */
  user: string;
  workspace: string;
  device: string;
  bench: Bench;
  points: ResolvedPoint[];
}

/** The sole use of one device. */
export interface Claim {
  /** Where the flag is kept, for a person who has made the device safe by hand. */
  flagFile: string;
  flag(): UnsafeFlag | undefined;
  setFlag(flag: UnsafeFlag | undefined): void;
  release(): void;
}

/** What the workspaces on one computer share. */
export interface Machine {
  /** Stands for this workspace on this computer, so that a copy of it is not commissioned. */
  workspace: string;
  /** Undefined where another run has the device. */
  claim(address: string): Claim | undefined;
}

export interface MachineOptions {
  /** The workspace's folder. */
  root: string;
  /** A lock between processes that ends with its holder, such as `Lock` of `@benchchain/workspace`. */
  lock(file: string): { tryAcquire(patienceMs: number): boolean; close(): void };
  /** By default `$BENCHCHAIN_DEVICES`, or else `.benchchain/devices` in the home folder. Each folder that is named has locks of its own. */
  folder?: string;
}

/** Keeps a lock and a flag for each device in a folder outside any workspace. */
export function localMachine({ root, lock: createLock, folder: given }: MachineOptions): Machine {
  return {
    workspace: `${hostname()}:${root}`,
    claim(address) {
      const chosen = given ?? process.env.BENCHCHAIN_DEVICES ?? '';
      // A flag holds commands that are sent to a device, so by default no other account can write one.
      const folder = chosen || join(homedir(), '.benchchain', 'devices');
      fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
      // A serial port has several names.
      const device = hashOf(fs.existsSync(address) ? fs.realpathSync(address) : address).slice(0, 32);
      const file = join(folder, `${device}.lock`);
      // Made here so that the umask, and not the lock's library, decides who else may take it.
      if (!fs.existsSync(file)) fs.appendFileSync(file, '');
      const lock = createLock(file);
      const freeName = lock.tryAcquire(20) && holdName(`benchchain-${hashOf(chosen + device).slice(0, 32)}`);
      if (!freeName) {
        lock.close();
        return undefined;
      }
      return {
        ...flagIn(join(folder, `${device}.unsafe.json`)),
        release() {
          freeName();
          lock.close();
        },
      };
    },
  };
}

function flagIn(flagFile: string): Omit<Claim, 'release'> {
  return {
    flagFile,
    flag() {
      try {
        return fs.existsSync(flagFile) ? JSON.parse(fs.readFileSync(flagFile, 'utf8')) : undefined;
      } catch (error) {
        throw new Error(`${flagFile} is damaged (${messageOf(error)}). Make its device safe by hand, and delete it.`);
      }
    },
    setFlag(flag) {
      if (!flag) return fs.rmSync(flagFile, { force: true });
      fs.writeFileSync(`${flagFile}.partial`, JSON.stringify(flag), { flush: true });
      fs.renameSync(`${flagFile}.partial`, flagFile);
    },
  };
}
