import { createHash } from 'node:crypto';
import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import type { FileContent } from '@benchchain/chain';
import type { RunStore, RunWriter } from '@benchchain/operations';
import { type RunEvent, type RunSealed, refuse } from '@benchchain/schema';
import { type Folder, ifPresent } from './folder.js';
import { JOURNAL_FILE, JournalWriter, journalLines, sealedHashOf } from './journal.js';
import { Lock } from './lock.js';

const ACTIVE = 'active-run';
const RUN_ID = /^\w[\w-]*$/;
const DATED = /^\d{8}-\d{6}-/;
const TAIL_BYTES = 512 * 1024;
const LARGEST_FILE = 2 ** 31 - 1;

/** Each run is a folder under `runs/`, and lives in the process that holds the run lock. */
export class RunFolders implements RunStore {
  readonly #lock: Lock;
  #own: string | undefined;

  constructor(private readonly folder: Folder) {
    this.#lock = new Lock(() => folder.local('run.lock'));
  }

  active(): string | undefined {
    if (this.#own) return this.#own;
    const file = this.folder.localPath(ACTIVE);
    return fs.existsSync(file) && this.#lock.isTaken() ? ifPresent(() => fs.readFileSync(file, 'utf8')) : undefined;
  }

  begin(id: string, { snapshot, pictures }: Parameters<RunStore['begin']>[1]): RunWriter {
    const home = this.folder.absolute(`runs/${id}`);
    fs.writeFileSync(this.folder.local(ACTIVE), id);
    if (!this.#lock.tryAcquire(1_000)) refuse('busy', 'Another run is going.', 'Wait for it to end.');
    const release = (): void => {
      this.#own = undefined;
      fs.rmSync(this.folder.localPath(ACTIVE), { force: true });
      this.#lock.release();
    };
    const hashes: RunSealed['files'] = {};
    const writeFile = (name: string, content: FileContent): void => {
      const bytes = typeof content === 'string' ? Buffer.from(content) : content;
      hashes[name] = sealedHashOf(bytes);
      writeWhole(home, name, bytes);
    };
    try {
      this.#own = id;
      writeWhole(home, 'snapshot.json', snapshot);
      for (const [name, content] of Object.entries(pictures)) writeFile(name, content);
      const journal = new JournalWriter(join(home, JOURNAL_FILE));
      return {
        snapshotHash: createHash('sha256').update(snapshot).digest('hex'),
        append: (event) => journal.append(event),
        flush: () => journal.flush(),
        writeFile,
        close() {
          try {
            journal.seal(hashes);
          } finally {
            release();
            journal.close();
          }
        },
      };
    } catch (error) {
      release();
      fs.rmSync(home, { recursive: true, force: true });
      throw error;
    }
  }

  ids(): string[] {
    return (ifPresent(() => fs.readdirSync(this.folder.absolute('runs'), { withFileTypes: true })) ?? [])
      .filter((entry) => RUN_ID.test(entry.name) && !entry.isFile() && this.#holdsRun(entry.name))
      .map(({ name }) => name)
      .sort();
  }

  *events(id: string): Generator<RunEvent> {
    let number = 0;
    for (const line of journalLines(this.read(id, JOURNAL_FILE) ?? new Uint8Array())) {
      number++;
      yield parseEvent(line, `runs/${id}/${JOURNAL_FILE}:${number}`);
    }
  }

  tail(id: string, from: number): { events: RunEvent[]; next: number } {
    const path = `runs/${id}/${JOURNAL_FILE}`;
    const descriptor = RUN_ID.test(id) ? ifPresent(() => fs.openSync(this.folder.absolute(path), 'r')) : undefined;
    if (descriptor === undefined) return { events: [], next: from };
    try {
      for (let size = TAIL_BYTES; ; size *= 4) {
        const buffer = Buffer.allocUnsafe(size);
        const length = fs.readSync(descriptor, buffer, 0, size, from);
        const whole = buffer.subarray(0, buffer.subarray(0, length).lastIndexOf(10) + 1);
        // A single line may be longer than what was read.
        if (whole.length === 0 && length === size) continue;
        return { events: Array.from(journalLines(whole), (line) => parseEvent(line, path)), next: from + whole.length };
      }
    } finally {
      fs.closeSync(descriptor);
    }
  }

  read(id: string, name: string): Uint8Array | undefined {
    return RUN_ID.test(id) ? this.folder.read(`runs/${id}/${name}`, LARGEST_FILE) : undefined;
  }

  close(): void {
    this.#lock.close();
  }

  /** A folder such as `archive` is no run, whereas a run that has lost its journal is one, for `verify` to name. */
  #holdsRun(name: string): boolean {
    return DATED.test(name) || fs.existsSync(join(this.folder.root, 'runs', name, JOURNAL_FILE));
  }
}

/** A reader finds the file whole or not at all. */
function writeWhole(home: string, name: string, content: FileContent): void {
  fs.mkdirSync(dirname(join(home, name)), { recursive: true });
  fs.writeFileSync(join(home, '.partial'), content);
  fs.renameSync(join(home, '.partial'), join(home, name));
}

function parseEvent(line: string, place: string): RunEvent {
  try {
    const event: RunEvent = JSON.parse(line);
    if (typeof event.type === 'string') return event;
  } catch {}
  return refuse(
    'findings',
    `${place} is not an event in JSON, so this run's journal is damaged.`,
    'Restore it from a copy.',
  );
}
