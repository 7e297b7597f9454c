export const EXIT = {
  ok: 0,
  /** Error findings, any outcome but passed, or a refusal. */
  notPassed: 1,
  /** Bad usage, or the run was refused. */
  usage: 2,
} as const;

/** The flags that every command takes. Get them from `command.optsWithGlobals()`. */
export interface GlobalOptions {
  workspace?: string;
  json?: boolean;
}

/** Prints a result as JSON or as text. */
export function print({ json }: GlobalOptions, fields: unknown, text: () => string): void {
  process.stdout.write(`${json ? JSON.stringify(fields) : printable(text())}\n`);
}

/** Text from files and devices must not steer the terminal. */
export function printable(text: string): string {
  return text.replaceAll('\r\n', '\n').replace(/[^\P{Cc}\n\t]|[\p{Bidi_Control}\u2028\u2029]/gu, '\ufffd');
}

/** Whatever `work` throws ends the command with the exit code for bad usage. */
export async function asUsage<T>(work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    process.exitCode = EXIT.usage;
    throw error;
  }
}

/** Pads each column to its widest cell. */
export function table(rows: readonly (readonly string[])[]): string {
  const widths: number[] = [];
  for (const row of rows) {
    for (const [column, cell] of row.entries()) widths[column] = Math.max(widths[column] ?? 0, cell.length);
  }
  return rows
    .map((row) =>
      row
        .map((cell, column) => cell.padEnd(widths[column] ?? 0))
        .join('  ')
        .trimEnd(),
    )
    .join('\n');
}
