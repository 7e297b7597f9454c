import { styleText } from 'node:util';

const coloured = process.stdout.isTTY && process.stdout.hasColors();

function styled(style: Parameters<typeof styleText>[0], text: string): string {
  return coloured ? styleText(style, text) : text;
}

export function heading(text: string): void {
  console.log(`\n${styled('bold', text)}`);
}

export function showCall(tool: string, about: string): void {
  console.log(`  ${styled('cyan', `→ ${tool}`)} ${about}`);
}

export function showAnswer(text: string, refused = false): void {
  console.log(styled(refused ? 'yellow' : 'dim', text.trimEnd().replace(/^/gm, '      ')));
}
