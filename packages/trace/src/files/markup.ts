import { Parser } from 'htmlparser2';
import { type Element, TreeBuilder } from './element.js';
import { tidy } from './text.js';

const BLOCK = /^(p|div|br|tr|ul|ol|table|pre|h[1-6]|blockquote|d[ltd]|hr)$/;
const HTML = /<\/(p|div|span|b|i|u|em|strong|li|table|a|su[bp]|code|pre|h[1-6])>|<br ?\/?>/i;

/** Rich text as plain text. What carries meaning is marked: 10<sup>3</sup> must not become 103. */
export function plainText(element: Element): string {
  const lines = render(element).split('\n');
  return tidy(
    lines
      .map((line) => line.replace(/\s+/g, ' ').trim())
      .filter(Boolean)
      .join('\n'),
  );
}

/** A cell's text. Test management tools export their rich text as HTML. */
export function withoutHtml(text: string): string {
  if (!HTML.test(text)) return text;
  const tree = new TreeBuilder('HTML in a cell');
  new Parser({
    onopentag: (name, attributes) => tree.open(name, attributes),
    ontext: (content) => tree.text(content),
    onclosetag: () => tree.close(),
  }).end(text.replaceAll('\n', '<br>'));
  return plainText(tree.root);
}

function render({ name, attributes, content }: Element): string {
  let items = 0;
  const pieces = content.map((node) => {
    if (typeof node === 'string') return name === 'pre' ? node : node.replaceAll('\n', ' ');
    return node.name === 'li' ? `\n${name === 'ol' ? `${++items}.` : '-'} ${render(node).trim()}\n` : render(node);
  });
  const text = pieces.join('');
  if (name === 'sup') return `^${text}`;
  if (name === 'td' || name === 'th') return `| ${text.replaceAll('\n', ' ')} `;
  if (name === 'object' || name === 'img') return `[attachment ${attributes.data ?? attributes.src ?? ''}]`;
  if (/^(del|s|strike)$/.test(name) || attributes.style?.includes('line-through')) return `~~${text}~~`;
  return BLOCK.test(name) ? `\n${text}\n` : text;
}
