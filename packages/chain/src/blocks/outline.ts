import { fault } from './fault.js';
import type { LineReader } from './line-reader.js';
import { BLOCK_LIMITS, type Block, type BlockOf } from './plan.js';
import type { Scope, Source } from './scope.js';

interface Opening {
  line: number;
  keyword: string;
  /** Where its next line goes. */
  lines: Block[];
  /** Undefined where its own line did not build. */
  block: Block | undefined;
  steering: Source[];
  /** An `else if`, which shares the `end` of the `if` before it. */
  chained: boolean;
  hasElse: boolean;
}

/** Nests lines into the bodies that are open. A line that did not build still opens its body, so that `end` fits. */
export class Outline {
  readonly open: Opening[] = [];

  constructor(
    private readonly top: Block[],
    private readonly scope: Scope,
  ) {}

  add(block: Block): void {
    (this.open.at(-1)?.lines ?? this.top).push(block);
  }

  requireRoom(): void {
    if (this.open.length >= BLOCK_LIMITS.nesting)
      fault('too-large', `More than ${BLOCK_LIMITS.nesting} bodies are open.`, 'Split the step.');
  }

  begin(line: number, keyword: string, block: Block | undefined, chained: boolean): void {
    if (!block) this.scope.enter([], []);
    const lines = block && 'body' in block ? block.body : [];
    this.open.push({ line, keyword, lines, block, steering: this.scope.steering, chained, hasElse: false });
  }

  otherwise(): void {
    const opening = this.open.at(-1);
    if (opening?.keyword !== 'if' || opening.hasElse)
      fault('block-syntax', 'This else belongs to no if.', 'Look for an end too many or too few above it.');
    const block = opening.block as BlockOf<'if'> | undefined;
    this.scope.leave();
    this.scope.enter(opening.steering, block?.changes ?? []);
    Object.assign(opening, { lines: block?.otherwise ?? [], hasElse: true });
  }

  end(reader: LineReader): void {
    if (this.open.length === 0) fault('block-syntax', 'This end closes nothing.', 'Take it out.');
    let closed: Opening | undefined;
    do {
      closed = this.open.pop();
      this.scope.leave();
    } while (closed?.chained);
    reader.take(closed?.keyword ?? '');
  }
}
