import type { Mistake } from '@benchchain/schema';

/** Ends the building of one line. Without a mistake, the cause was reported on an earlier line. */
export class LineFault extends Error {
  constructor(readonly mistake?: Mistake) {
    super(mistake?.message);
  }
}

export function fault(rule: string, message: string, fix: string): never {
  throw new LineFault({ rule, message, fix });
}
