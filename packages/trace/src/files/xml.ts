import { quote, refuse } from '@benchchain/schema';
import { SaxesParser } from 'saxes';
import { type Element, type Takers, TreeBuilder } from './element.js';
import { decode, type GivenFile } from './file.js';

/** Reads well-formed XML. It gives the document with whatever the takers left of it. */
export function readXml(file: GivenFile, takers?: Takers, text = decode(file)): Element {
  const parser = new SaxesParser();
  const tree = new TreeBuilder(quote(file.name), takers);
  parser.on('doctype', (doctype) => {
    if (!doctype.includes('<!ENTITY')) return;
    const message = `${quote(file.name)} declares XML entities at line ${parser.line}, which can expand without bound.`;
    refuse('invalid', message, 'Export it again without a DOCTYPE.');
  });
  parser.on('error', ({ message }) => {
    const cause = message.replace(/^\d+:\d+: /, '');
    refuse(
      'invalid',
      `${quote(file.name)} is not well-formed XML at line ${parser.line}: ${cause}`,
      'Export it again.',
    );
  });
  parser.on('opentag', ({ name, attributes }) => tree.open(name, attributes, parser.line));
  parser.on('closetag', () => tree.close());
  parser.on('text', (content) => tree.text(content));
  parser.on('cdata', (content) => tree.text(content));
  parser.write(text).close();
  return tree.root;
}
