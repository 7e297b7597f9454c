import { quote, refuse } from '@benchchain/schema';
import { child, children, type Element, textIn } from '../files/element.js';
import type { GivenFile } from '../files/file.js';
import { plainText, withoutHtml } from '../files/markup.js';
import { tidy } from '../files/text.js';
import { readXml } from '../files/xml.js';

/** A SPEC-OBJECT or a SPECIFICATION, with its references looked up. */
export interface SpecElement {
  identifier: string;
  longName: string | undefined;
  description: string | undefined;
  type: string;
  line: number;
  values: { name: string; text: string; worded: boolean }[];
}

export interface TreeNode {
  object: string;
  children: TreeNode[];
}

export interface ReqifDocument {
  objects: SpecElement[];
  specifications: { element: SpecElement; tree: TreeNode[] }[];
  relations: number;
}

const NAMED = ['BOOLEAN', 'DATE', 'ENUMERATION', 'INTEGER', 'REAL', 'STRING', 'XHTML']
  .map((type) => `ATTRIBUTE-DEFINITION-${type}`)
  .concat('ENUM-VALUE', 'SPEC-OBJECT-TYPE');

/** The schema puts types before the objects that refer to them, so one pass does. */
export function parseReqif(file: GivenFile): ReqifDocument {
  const names = new Map<string, string>();
  const nameOf = (reference: Element | undefined): string => {
    const identifier = textIn(reference).trim();
    return names.get(identifier) ?? identifier;
  };
  const note = ({ attributes: { IDENTIFIER = '', 'LONG-NAME': name } }: Element): void =>
    void (name && names.set(IDENTIFIER, name));
  const document: ReqifDocument = { objects: [], specifications: [], relations: 0 };
  const root = readXml(file, {
    ...Object.fromEntries(NAMED.map((name) => [name, note])),
    'SPEC-OBJECT': (object) => document.objects.push(specElement(object, nameOf)),
    'SPEC-RELATION': () => document.relations++,
    SPECIFICATION: (element) =>
      document.specifications.push({ element: specElement(element, nameOf), tree: treeOf(element) }),
  });
  if (!child(root, 'REQ-IF')) {
    const [found] = children(root);
    refuse(
      'invalid',
      `${quote(file.name)} is not ReqIF: line ${found?.line} has <${found?.name}>, not <REQ-IF>.`,
      'Export it as ReqIF 1.0 or later.',
    );
  }
  return document;
}

function specElement(element: Element, nameOf: (reference: Element | undefined) => string): SpecElement {
  const values = children(child(element, 'VALUES')).map((value) => {
    const rich = child(value, 'THE-VALUE');
    const plain = value.attributes['THE-VALUE'] ?? children(child(value, 'VALUES')).map(nameOf).join(', ');
    return {
      name: nameOf(child(value, 'DEFINITION')),
      text: rich ? plainText(rich) : withoutHtml(tidy(plain)),
      worded: /(STRING|XHTML)$/.test(value.name),
    };
  });
  const { IDENTIFIER: identifier = '', 'LONG-NAME': longName = '', DESC: description = '' } = element.attributes;
  return {
    identifier,
    longName: tidy(longName) || undefined,
    description: tidy(description) || undefined,
    type: nameOf(child(element, 'TYPE')),
    line: element.line,
    values: values.filter(({ text }) => text),
  };
}

function treeOf(parent: Element): TreeNode[] {
  return children(child(parent, 'CHILDREN')).map((node) => ({
    object: textIn(child(node, 'OBJECT')).trim(),
    children: treeOf(node),
  }));
}
