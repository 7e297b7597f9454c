import { existsSync, readFileSync } from 'node:fs';
import type { Change, Subject } from '@benchchain/chain';
import type { State } from '@benchchain/operations';
import { messageOf } from '@benchchain/schema';
import * as z from 'zod';
import { replaceFile } from '../replace-file.js';

export const LEDGER_FILE = 'unmarked-changes.json';

/** A change by an assistant that the host's own system has not marked yet. */
export interface UnmarkedChange {
  history_id: number;
  at: string;
  assistant: string;
  operation: string;
  touched: Subject[];
  /** Missing where they were too big to keep. Such an entry has to be marked by hand, and then removed from the file. */
  changes?: Change[];
}

const Entries = z.array(z.looseObject({ history_id: z.number(), touched: z.array(z.looseObject({})) }));

/** The open entries, oldest first, in a file that a person can read and edit. */
export class Ledger {
  constructor(
    private readonly file: () => string,
    private readonly state: State,
  ) {}

  read(): UnmarkedChange[] {
    const file = this.file();
    try {
      const text = existsSync(file) ? new TextDecoder().decode(readFileSync(file)) : '[]';
      return Entries.parse(JSON.parse(text)) as unknown as UnmarkedChange[];
    } catch (error) {
      const cause = error instanceof z.ZodError ? 'it is not a list of entries' : messageOf(error);
      throw new Error(`${file} cannot be read: ${cause}`);
    }
  }

  /** The state's transaction keeps other processes out between the read and the write. */
  update(edit: (entries: UnmarkedChange[]) => UnmarkedChange[]): void {
    this.state.transaction(() => replaceFile(this.file(), `${JSON.stringify(edit(this.read()), null, 2)}\n`));
  }
}
