import { createHash, type Hash } from 'node:crypto';
import * as fs from 'node:fs';
import { promisify } from 'node:util';
import type { RunEvent, RunSealed } from '@benchchain/schema';

export const JOURNAL_FILE = 'events.jsonl';

/** These lines end with `"chain"`: the SHA-256 of the last such hash and of every byte since, up to that key. */
const LINKED: ReadonlySet<string> = new Set<RunEvent['type']>([
  'run_started',
  'case_finished',
  'run_finished',
  'sealed',
]);
const LINK = /,"chain":"([0-9a-f]{64})"\}$/;
const TYPE = /^\{"type":"(\w+)"/;
const MOST_BUFFERED = 64 * 1024;

/** Appends events to a hash-chained journal. */
export class JournalWriter {
  readonly #descriptor: number;
  #hash: Hash = createHash('sha256');
  #unhashed = '';
  #unwritten = '';
  #real = false;
  #finished = false;
  /** The last sync that was asked for, and whether it has yet to start. */
  #syncing: Promise<void> = Promise.resolve();
  #syncWaiting = false;
  #syncFault: unknown;

  constructor(file: string) {
    this.#descriptor = fs.openSync(file, 'ax');
  }

  append(event: RunEvent): void {
    if (this.#syncFault) throw this.#syncFault;
    const json = JSON.stringify(event);
    if (LINKED.has(event.type)) {
      const open = json.slice(0, -1);
      const chain = this.#hash.update(this.#unhashed + open).digest('hex');
      this.#hash = createHash('sha256');
      this.#unhashed = chain;
      this.#unwritten += `${open},"chain":"${chain}"}\n`;
    } else {
      this.#unhashed += `${json}\n`;
      this.#unwritten += `${json}\n`;
    }
    if (event.type === 'run_started') this.#real = event.mode === 'real';
    const boundary = event.type === 'run_started' || event.type === 'run_finished';
    if (this.#real || boundary || event.type === 'reading' || this.#unwritten.length > MOST_BUFFERED) this.flush();
    if (this.#real && boundary) fs.fdatasyncSync(this.#descriptor);
    else if (this.#real && LINKED.has(event.type)) this.#syncSoon();
    this.#finished = event.type === 'run_finished';
  }

  /** Ends the journal of a run that finished. Any other stays open, which is how it is known to be cut short. */
  seal(files: RunSealed['files']): void {
    if (!this.#finished) return;
    this.append({ type: 'sealed', files });
    this.flush();
  }

  flush(): void {
    if (this.#unwritten === '') return;
    // Unlike writeSync, this goes on after a short write, and throws on a full disk.
    fs.writeFileSync(this.#descriptor, this.#unwritten);
    this.#unwritten = '';
  }

  close(): void {
    void this.#syncing.then(() => fs.close(this.#descriptor));
  }

  /** Each case reaches the disk moments after it ends, without making the next one wait for that. */
  #syncSoon(): void {
    if (this.#syncWaiting) return;
    this.#syncWaiting = true;
    this.#syncing = this.#syncing.then(async () => {
      this.#syncWaiting = false;
      await promisify(fs.fdatasync)(this.#descriptor).catch((error) => {
        this.#syncFault = error;
      });
    });
  }
}

/** The hash under which a run's file is sealed. Git may change its line ends, so they do not count. */
export function sealedHashOf(bytes: Uint8Array): string {
  const buffer = bufferOf(bytes);
  const normal = buffer.includes(13)
    ? Buffer.from(buffer.toString('latin1').replaceAll('\r\n', '\n'), 'latin1')
    : buffer;
  return createHash('sha256').update(normal).digest('hex');
}

function bufferOf(bytes: Uint8Array): Buffer {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
}

/** The whole lines of a journal. A kill may leave half a line at the end, which is passed over. */
export function* journalLines(bytes: Uint8Array): Generator<string> {
  const buffer = bufferOf(bytes);
  for (let start = 0, end = buffer.indexOf(10); end >= 0; start = end + 1, end = buffer.indexOf(10, start)) {
    yield buffer.toString('utf8', start, buffer[end - 1] === 13 ? end - 1 : end);
  }
}

export interface ChainCheck {
  /** The last line is an intact `sealed`. */
  sealed: boolean;
  /** The first linked line whose hash does not fit what precedes it, counted from 1. */
  brokenAt?: number;
  /** The last intact hash, which stands for everything before it. */
  head?: string;
}

/** Gives the state of the chain at each link, so that a caller can pause in a long journal. The last one is the verdict. */
export function* checkChain(bytes: Uint8Array): Generator<ChainCheck> {
  let hash = createHash('sha256');
  let head: string | undefined;
  let sealed = false;
  let number = 0;
  for (const line of journalLines(bytes)) {
    number++;
    const type = TYPE.exec(line)?.[1];
    const link = LINKED.has(type ?? '') ? LINK.exec(line) : undefined;
    const misplaced = sealed || (number === 1) !== (type === 'run_started');
    hash.update(link ? line.slice(0, link.index) : `${line}\n`);
    if (misplaced || link === null || (link && hash.digest('hex') !== link[1]))
      return yield { sealed: false, brokenAt: number, head };
    if (!link) continue;
    head = link[1] as string;
    hash = createHash('sha256').update(head);
    sealed = type === 'sealed';
    yield { sealed, head };
  }
  if (sealed && bytes.at(-1) !== 10) yield { sealed: false, brokenAt: number + 1, head };
}
