import { buffer } from 'node:stream/consumers';
import { isRefusal, messageOf, quote, refuse } from '@benchchain/schema';
import yauzl from 'yauzl';
import { type GivenFile, IMPORT_LIMITS } from './file.js';

/** The entries of an archive whose paths are wanted. Sizes are checked as declared, and again as they unpack. */
export async function unzip({ name, bytes }: GivenFile, wanted: RegExp): Promise<GivenFile[]> {
  const files: GivenFile[] = [];
  let unpacked = 0;
  try {
    const zip = await yauzl.fromBufferPromise(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length));
    if (zip.entryCount > IMPORT_LIMITS.zipEntries) {
      refuse('too-large', `${quote(name)} holds more than ${IMPORT_LIMITS.zipEntries} files.`);
    }
    for await (const entry of zip.eachEntry()) {
      if (!wanted.test(entry.fileName) || entry.fileName.startsWith('__MACOSX/')) continue;
      unpacked += entry.uncompressedSize;
      if (unpacked > IMPORT_LIMITS.unpackedBytes) {
        const message = `${quote(name)} unpacks to more than the limit of ${IMPORT_LIMITS.unpackedBytes} bytes.`;
        refuse('too-large', message, 'Export it in parts.');
      }
      if (
        entry.uncompressedSize >
        Math.max(IMPORT_LIMITS.fileBytes / 4, entry.compressedSize * IMPORT_LIMITS.packingRatio)
      ) {
        const message = `${quote(name)} unpacks to more than the limit of ${IMPORT_LIMITS.packingRatio} times its size.`;
        refuse('too-large', message, 'Export it again.');
      }
      files.push({ name: entry.fileName, bytes: await buffer(await zip.openReadStreamPromise(entry)) });
    }
  } catch (error) {
    if (isRefusal(error)) throw error;
    const message = `${quote(name)} is damaged, protected by a password, or no zip archive: ${messageOf(error)}`;
    refuse('invalid', message, 'Save or export it again.');
  }
  return files;
}
