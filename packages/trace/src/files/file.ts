import { LIMITS, quote, refuse } from '@benchchain/schema';

/** A file that a user hands in. */
export interface GivenFile {
  /** Without its folder. The ending tells its format. */
  name: string;
  bytes: Uint8Array;
}

/** A row, scenario or object that was not imported. */
export interface Skipped {
  /** The line of a text file, or the row of a sheet. */
  line?: number;
  sheet?: string;
  reason: string;
}

/** What a reader has to say besides what it read. */
export interface Remarks {
  skipped: Skipped[];
  unknown_columns: string[];
  warnings: string[];
}

export function noRemarks(): Remarks {
  return { skipped: [], unknown_columns: [], warnings: [] };
}

/** Input past one of these is refused. */
export const IMPORT_LIMITS = {
  fileBytes: LIMITS.fileBytes,
  unpackedBytes: 160 * 1024 * 1024,
  zipEntries: 20_000,
  /** Of an entry over `fileBytes / 4`. Real XML packs to about a twentieth. */
  packingRatio: 200,
  xmlDepth: 200,
  /** Elements held at once. */
  xmlNodes: 1_000_000,
  rows: 200_000,
  columns: 1_000,
} as const;

export function endingOf(name: string): string {
  return /\.([^.]+)$/.exec(name)?.[1]?.toLowerCase() ?? '';
}

export function stemOf(name: string): string {
  return name.replace(/(?<=.)\.[^.]+$/, '');
}

/** A file's text, with one kind of line end and composed accents. */
export function decode({ name, bytes }: GivenFile): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes).replace(/\r\n?/g, '\n').normalize('NFC');
  } catch {
    return refuse('invalid', `${quote(name)} is not UTF-8 text.`, 'Save it as UTF-8; Excel calls that "CSV UTF-8".');
  }
}
