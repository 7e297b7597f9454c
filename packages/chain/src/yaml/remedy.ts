/** What pasting from a chat or a web page leaves behind. The parser's own message does not name these. */
const PASTED: [pattern: RegExp, fix: string][] = [
  [/^\ufeff?```/, 'Remove the lines of backticks around the YAML.'],
  [/^[ -]*(?:[\w-]+:)?\u00a0/, 'This line has a no-break space where YAML needs a plain one. Type it again.'],
];

/** What to do about a text that is not YAML, and on which line where that is not the one the parser names. */
export function yamlRemedy(text: string, cause: string): { fix: string; line?: number } {
  const lines = text.split('\n');
  for (const [pattern, fix] of PASTED) {
    const index = lines.findIndex((line) => pattern.test(line));
    if (index >= 0) return { fix, line: index + 1 };
  }
  if (cause !== 'deficient indentation')
    return { fix: 'Correct the YAML. Text that starts with a brace or holds ": " needs quotes.' };
  return {
    fix: 'Indent this line further: inside brackets, braces or quotes every line, the closing one too, stands deeper than its key.',
  };
}
