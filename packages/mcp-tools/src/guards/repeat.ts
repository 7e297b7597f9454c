import type { Operation } from '@benchchain/operations';
import { Refusal, sameData, treeHazard } from '@benchchain/schema';
import { bareTextOf, failureOf, type ToolResult } from '../result.js';

const STOP_AT = 3;

interface Streak {
  tool: string;
  args: unknown;
  answer: string;
  /** Calls in a row that were the same, and of a read, that got the same answer. */
  length: number;
}

/** Stops one assistant that goes round in a circle. Waiting for something that changes with time is no circle. */
export class RepeatGuard {
  #streak: Streak | undefined;

  async guard(operation: Operation, args: unknown, call: () => Promise<ToolResult>): Promise<ToolResult> {
    const { name: tool, effect, waits } = operation;
    const last = this.#streak?.tool === tool && sameData(this.#streak.args, args) ? this.#streak : undefined;
    const changes = effect === 'write' || effect === 'change';
    if (changes && last && last.length + 1 >= STOP_AT)
      return stopped(`You have asked for this same ${tool} ${STOP_AT} times in a row, so it was not carried out.`);

    const result = await call();
    const answer = bareTextOf(result);
    const length = last && (changes || last.answer === answer) ? last.length + 1 : 1;
    // Arguments that were refused for their depth cannot be compared.
    this.#streak =
      waits || isTemporary(result) || (result.isError && treeHazard(args)) ? undefined : { tool, args, answer, length };
    if (!this.#streak || length < STOP_AT) return result;
    return stopped(
      `You have called ${tool} ${STOP_AT} times in a row with the same arguments and got the same answer. It will not change.`,
    );
  }

  reset(): void {
    this.#streak = undefined;
  }
}

function isTemporary({ isError, structuredContent }: ToolResult): boolean {
  return isError === true && structuredContent.temporary === true;
}

function stopped(message: string): ToolResult {
  return failureOf(
    new Refusal([{ code: 'forbidden', message, fix: 'Stop repeating, and ask the user how to go on.' }]),
  );
}
