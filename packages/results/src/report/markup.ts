/** Markup that is safe to write out. Only the `markup` tag makes it, and that escapes whatever is put in. */
export class Markup {
  constructor(readonly text: string) {}
}

export type Content = Markup | string | number | false | null | undefined | readonly Content[];

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', "'": '&#39;' };

/** XML 1.0 has no way to write most control characters, not even as references. */
const SPECIAL = /[&<>"'\p{Cc}\p{Cs}\ufffe\uffff]/gu;

function standIn(character: string): string {
  const code = character.charCodeAt(0);
  if ('\t\n\r'.includes(character)) return `&#${code};`;
  return ENTITIES[character] ?? (code < 0x20 ? String.fromCharCode(0x2400 + code) : '\ufffd');
}

function render(content: Content): string {
  if (typeof content === 'string') return content.replace(SPECIAL, standIn);
  if (typeof content === 'number') return String(content);
  if (!content) return '';
  return content instanceof Markup ? content.text : content.map(render).join('');
}

/** A template tag for HTML, SVG and XML alike. */
export function markup(literals: TemplateStringsArray, ...contents: Content[]): Markup {
  let text = literals[0] as string;
  for (const [index, content] of contents.entries()) text += render(content) + literals[index + 1];
  return new Markup(text);
}
