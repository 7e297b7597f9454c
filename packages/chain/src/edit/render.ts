import { formatFinding, KINDS, type Kind, LIMITS, refuse, sameData } from '@benchchain/schema';
import { type Document, loadDocument } from '../document.js';
import { patchYaml } from '../yaml/patch.js';
import { bytesOf } from './content.js';
import { renderWindow } from './window.js';

/** Writes a document's new entries into its old text. Undefined where nothing is left and the file can go. */
export function renderDocument(original: Document | undefined, edited: Document): Document | undefined {
  const { list } = KINDS[edited.role as Kind];
  const contentOf = (document: Document | undefined): unknown => {
    const definitions = document?.entries.map((entry) => entry.definition) ?? [];
    return list ? definitions : definitions[0];
  };
  const source = original?.text ?? '';
  const wanted = contentOf(edited);
  if (wanted === undefined) return undefined;
  const windowed = original && renderWindow(original, edited);
  if (windowed) return requireFits(windowed);
  let fault = '';
  for (const expandAliases of [false, true]) {
    const text = patchYaml(source, contentOf(original), wanted, expandAliases);
    if (text.trim() === '[]') return undefined;
    requireFits({ ...edited, text });
    // Reading the text back proves that the file will hold exactly what was planned.
    const written = loadDocument(edited.path, edited.role, text);
    if (written.findings.length === 0 && sameData(contentOf(written), wanted)) return written;
    fault = written.findings.map(formatFinding).join('\n');
  }
  return refuse(
    'invalid',
    `${edited.path} would not hold this change as it was given.`,
    fault || 'Edit the file by hand.',
  );
}

function requireFits(document: Document): Document {
  const { path, text } = document;
  // No character takes more than three bytes for each unit of its length.
  if (text.length * 3 > LIMITS.fileBytes && bytesOf(text).length > LIMITS.fileBytes)
    refuse('too-large', `${path} would grow past ${LIMITS.fileBytes} bytes.`, 'Split it.');
  return document;
}
