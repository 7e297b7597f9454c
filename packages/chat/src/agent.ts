import { ToolKit } from '@benchchain/mcp-tools';
import { abortable } from '@benchchain/schema';
import type { ToolResultPart } from 'ai';
import type { ChatConfig } from './config.js';
import { askModel, type TurnReply } from './model.js';
import { systemPrompt } from './modes.js';
import { StreamedText } from './streamed-text.js';
import { toolsFor } from './tools/index.js';
import { stopRun } from './tools/running.js';
import type { ToolCall, Usage } from './types.js';
import { addUsage, ceilingReached, costOf } from './usage.js';
import type { Work } from './work.js';

const LONGEST_SHOWN = 2_000;

const CUT_SHORT: Partial<Record<TurnReply['finish'], string>> = {
  length: 'The answer was cut off at its length limit.',
  'content-filter': "The model's provider withheld the answer.",
  error: 'The answer broke off.',
  other: 'The answer broke off.',
};

/** Lets the model work, turn by turn, until it answers in words, needs the person, is done or meets a ceiling. */
export class Agent {
  readonly #kit: ToolKit;

  constructor(
    private readonly work: Work,
    private readonly config: ChatConfig,
    private readonly signal: AbortSignal,
  ) {
    this.#kit = new ToolKit({ workbench: work.context, operations: toolsFor(work) });
  }

  async run(): Promise<void> {
    const { conversation } = this.work;
    const { record } = conversation;
    try {
      await this.#applyApproved();
      while (!record.pending && !record.done) {
        this.signal.throwIfAborted();
        const ceiling = ceilingReached(record, this.config);
        if (ceiling) throw new Error(ceiling);
        const { messages, calls, finish } = await this.#ask();
        const cutShort = CUT_SHORT[finish];
        const results: ToolResultPart[] = [];
        for (const call of calls) results.push(await this.#answer(call, cutShort));
        // A call and its result are saved together, since providers refuse the one without the other.
        conversation.tell(...messages, ...(calls.length > 0 ? [{ role: 'tool' as const, content: results }] : []));
        if (cutShort) throw new Error(`${cutShort} Send a message to go on.`);
        if (calls.length === 0) return;
      }
    } finally {
      await stopRun(this.work);
      this.#kit.disconnect();
    }
  }

  async #applyApproved(): Promise<void> {
    const { conversation, approved } = this.work;
    const { held } = conversation.record;
    if (!approved || !held) return;
    conversation.save({ held: undefined });
    const { text } = await this.#call(held);
    this.work.approved = undefined;
    conversation.tell({ role: 'user', content: `I say yes to the edit that was held. It was tried again:\n${text}` });
  }

  async #ask(): Promise<TurnReply> {
    const { config, signal } = this;
    const { conversation } = this.work;
    const { record } = conversation;
    const streamed = new StreamedText(conversation);
    conversation.save({ turns: record.turns + 1 });
    let used: Usage | undefined;
    const onUsage = (usage: Usage): void => {
      used = usage;
    };
    try {
      const system = systemPrompt({ ...record, ...this.work.bound });
      const request = { system, messages: conversation.messages(), tools: this.#kit.list(), signal, onUsage };
      return await abortable(askModel(config, { ...request, onText: (delta) => streamed.add(delta) }), signal);
    } catch (error) {
      if (streamed.text.trim()) conversation.tell({ role: 'assistant', content: streamed.text });
      throw error;
    } finally {
      streamed.end();
      // A turn that was cancelled or broke off is paid for too.
      if (used) this.#charge(used);
    }
  }

  #charge(used: Usage): void {
    const { prices } = this.config;
    const { conversation } = this.work;
    const usage = { ...used, cost_usd: prices && costOf(used, prices) };
    conversation.save({ usage: addUsage(conversation.record.usage, usage) });
    conversation.show({ kind: 'usage', usage });
  }

  async #answer(
    { id, fault, ...call }: TurnReply['calls'][number],
    cutShort: string | undefined,
  ): Promise<ToolResultPart> {
    const { pending, done } = this.work.conversation.record;
    const halted = pending || done || this.signal.aborted ? 'It is the turn of the person.' : undefined;
    const obstacle = cutShort ?? halted ?? fault;
    const { ok, text } = obstacle ? this.#shown(call, false, `Not carried out: ${obstacle}`) : await this.#call(call);
    return {
      type: 'tool-result',
      toolCallId: id,
      toolName: call.tool,
      output: { type: ok ? 'text' : 'error-text', value: text },
    };
  }

  async #call(call: ToolCall): Promise<{ ok: boolean; text: string }> {
    const { name, role } = this.work.context.actor;
    const caller = {
      name: `${this.config.model} (chat with ${name})`,
      role,
      channel: 'chat',
      signal: this.signal,
    } as const;
    const { isError, content } = await this.#kit.call(call.tool, call.args, caller);
    return this.#shown(call, !isError, content[0].text);
  }

  #shown({ tool, args }: ToolCall, ok: boolean, text: string): { ok: boolean; text: string } {
    const shown = text.length > LONGEST_SHOWN ? `${text.slice(0, LONGEST_SHOWN)}…` : text;
    this.work.conversation.show({ kind: 'tool', tool, arguments: args, ok, text: shown });
    return { ok, text };
  }
}
