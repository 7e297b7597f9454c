import { didYouMean, listed, type Mistake, quote, type Severity } from '@benchchain/schema';
import type { Library } from '../resolve/action.js';
import { BLOCKS_BY_KEYWORD } from './catalogue.js';
import { fault, LineFault } from './fault.js';
import { LineReader } from './line-reader.js';
import { Outline } from './outline.js';
import { BLOCK_LIMITS, type Block, type Expression, type Program } from './plan.js';
import { rootsOf, Scope, type Source } from './scope.js';

export const LINE_END = /\r\n|\n|\r/;

const OPENERS = ['if', 'repeat', 'for'];
const MOST_FINDINGS = 200;

/** Checks a block file and makes its plan. Whatever the text is, the answer is a program with findings. */
export function buildBlocks(path: string, source: string, library: Pick<Library, 'point' | 'model'>): Program {
  return new Builder(path, library).build(source);
}

class Builder {
  readonly #program: Program;
  readonly #scope = new Scope();
  readonly #outline: Outline;
  /** What goes into each line that can fail the step, or is recorded. */
  readonly #judged: { block: Block; subject: Source[]; influences: Source[] }[] = [];

  constructor(
    path: string,
    private readonly library: Pick<Library, 'point' | 'model'>,
  ) {
    const lists = { inputs: [], body: [], findings: [], mentions: [], uses: [], checks: [], operatorVerdicts: [] };
    this.#program = { path, description: '', variables: new Set(), ...lists };
    this.#outline = new Outline(this.#program.body, this.#scope);
  }

  build(source: string): Program {
    const program = this.#program;
    if (source.length > BLOCK_LIMITS.fileLength) {
      const message = `The file has more than ${BLOCK_LIMITS.fileLength} characters.`;
      this.#report(1, { rule: 'too-large', message, fix: 'Split it.' });
      return program;
    }
    program.description = /^\s*#\s*(.*)/.exec(source)?.[1]?.trim() ?? '';
    for (const [index, text] of source.split(LINE_END).entries()) {
      if (program.findings.length >= MOST_FINDINGS && program.findings.some(isError)) break;
      this.#line(text, index + 1);
    }
    this.#conclude();
    program.variables = new Set(this.#scope.all.map(({ name }) => name));
    program.findings.sort((a, b) => a.line - b.line);
    return program;
  }

  #line(text: string, line: number): void {
    const reader = new LineReader(text, line, this.#scope, this.#program, this.library);
    const [first] = reader.tokens;
    if (!first) return;
    let chained = false;
    let keyword = '';
    let block: Block | undefined;
    try {
      if (reader.take('end')) this.#outline.end(reader);
      else if (reader.take('else')) {
        this.#outline.otherwise();
        chained = reader.sees('if');
        keyword = chained ? reader.next().text : '';
      } else keyword = reader.next().text || '""';
      block = keyword ? this.#block(reader, keyword, first.start) : undefined;
      reader.finish();
      if (block) this.#outline.add(block);
    } catch (error) {
      if (!(error instanceof LineFault)) throw error;
      if (error.mistake) this.#report(line, error.mistake);
      if (!OPENERS.includes(keyword)) this.#salvage(reader);
    }
    if (!OPENERS.includes(keyword)) return;
    this.#outline.begin(line, keyword, block, chained);
    if (!block) this.#salvage(reader);
  }

  #block(reader: LineReader, keyword: string, start: number): Block | undefined {
    const { line, tokens } = reader;
    if ((tokens.at(-1)?.end ?? 0) - start > BLOCK_LIMITS.lineLength)
      fault('too-large', `The line has more than ${BLOCK_LIMITS.lineLength} characters.`, 'Use variables.');
    const entry = BLOCKS_BY_KEYWORD.get(keyword);
    if (!entry) {
      const known = [...BLOCKS_BY_KEYWORD.keys()];
      const otherwise = `The blocks are ${listed(known, 20)}. If none fits, say which block is missing.`;
      const fix = reader.sees('=') ? `Write "let ${keyword} = ...".` : didYouMean(keyword, known, otherwise);
      return fault('unknown-block', `There is no block ${quote(keyword)}.`, fix);
    }
    reader.usage = entry.usage;
    if (OPENERS.includes(keyword)) this.#outline.requireRoom();
    if (keyword === 'input' && this.#outline.open.length > 0)
      fault('block-syntax', 'An input cannot stand in a body.', 'Move it to the top of the file.');
    const instruction = entry.build(reader);
    const block = instruction && { ...instruction, line, text: reader.since(start) };
    if (block?.type === 'check' || block?.type === 'record') {
      const subject = this.#scope.sourcesOf(block.type === 'check' ? block.subject : block.value);
      const limits = block.type === 'check' ? this.#scope.sourcesOf(...Object.values(block.limits)) : [];
      this.#judged.push({ block, subject, influences: [...subject, ...limits, ...this.#scope.steering] });
    }
    const awaited = block && awaitedBy(block);
    if (block && awaited)
      this.#judged.push({
        block,
        subject: ['point'],
        influences: [...this.#scope.sourcesOf(...awaited), ...this.#scope.steering],
      });
    return block;
  }

  /** A line that did not build still makes its variable and names its points, so that one mistake is one finding. */
  #salvage(reader: LineReader): void {
    const { tokens, line } = reader;
    const mentioned = new Set(
      this.#program.mentions.flatMap((mention) => (mention.line === line ? mention.start : [])),
    );
    for (const [index, token] of tokens.entries()) {
      const before = tokens[index - 1]?.text ?? '';
      if (index === 0 || before === ':' || mentioned.has(token.start) || this.#scope.find(token.text)) continue;
      if (before === 'as' || (index === 1 && ['let', 'record', 'input', 'for'].includes(before)))
        this.#scope.assign(token.text, line, undefined, []);
      else if (token.kind !== 'text' && reader.isPoint(token.text)) reader.mention({ point: token.text }, token);
    }
  }

  #conclude(): void {
    const program = this.#program;
    for (const { line, keyword, chained } of this.#outline.open) {
      if (!chained)
        this.#report(line, { rule: 'block-syntax', message: `This ${keyword} has no end.`, fix: 'Add "end".' });
    }
    const sound = !program.findings.some(isError);
    for (const { block, subject, influences } of this.#judged) {
      const roots = rootsOf(subject);
      if (block.type === 'check') program.checks.push(block.line);
      if (block.type !== 'record' && rootsOf(influences).has('operator')) program.operatorVerdicts.push(block.line);
      if (!sound || roots.has('point') || roots.has('operator')) continue;
      const message = `Nothing that was measured goes into the value of this ${block.type}.`;
      this.#report(block.line, {
        rule: 'reads-nothing',
        message,
        fix: 'Put a data point, or a value from one, first.',
      });
    }
    if (!sound) return;
    if (program.body.length === 0)
      this.#report(1, { rule: 'block-syntax', message: 'The file does nothing.', fix: 'Write a block.' });
    for (const { name, line } of this.#scope.all.filter(({ used }) => !used)) {
      const message = `${quote(name)} is never used.`;
      this.#report(line, { rule: 'unused-variable', message, fix: 'Check it, record it or take it out.' }, 'warning');
    }
  }

  #report(line: number, { rule, message, fix }: Mistake, severity: Severity = 'error'): void {
    this.#program.findings.push({ rule, severity, file: this.#program.path, line, message, fix });
  }
}

/** What decides whether a block gives up waiting, and so fails its step. Undefined for one that never does. */
function awaitedBy(block: Block): Expression[] | undefined {
  if (block.type === 'until') return [block.condition, block.timeout];
  if (block.type === 'stable') return [block.value, block.band, block.hold, block.timeout];
  if (block.type === 'time') return block.where ? [block.where, block.timeout] : [block.timeout];
  return block.type === 'ramp' && block.until ? [block.until] : undefined;
}

function isError({ severity }: { severity: Severity }): boolean {
  return severity === 'error';
}
