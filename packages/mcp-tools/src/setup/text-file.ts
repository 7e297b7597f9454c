import { existsSync, readFileSync } from 'node:fs';
import { isRefusal, messageOf, refuse } from '@benchchain/schema';
import { replaceFile } from '../replace-file.js';

const BOM = '\ufeff';

/** A user's file. One that is not UTF-8 is an error, since writing it back would damage it. */
function readText(file: string): string {
  return existsSync(file) ? new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(readFileSync(file)) : '';
}

/**
 * Rewrites a file wholly or not at all, and says whether it changed. `edit` gets an empty text for a missing file.
 * The byte order mark and the line ends stay as the file had them.
 */
export function editFile(file: string, edit: (text: string) => string, mode?: number): boolean {
  try {
    const before = readText(file);
    const bom = before.startsWith(BOM) ? BOM : '';
    const text = before.slice(bom.length).replaceAll('\r\n', '\n');
    const edited = edit(text);
    if (edited === text) return false;
    replaceFile(file, bom + (before.includes('\r\n') ? edited.replaceAll('\n', '\r\n') : edited), mode);
    return true;
  } catch (error) {
    const cause = messageOf(error).replace(/\.$/, '');
    return refuse(isRefusal(error) ? 'invalid' : 'unavailable', `${file} was left as it is: ${cause}.`);
  }
}
