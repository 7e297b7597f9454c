import { createAnthropic } from '@ai-sdk/anthropic';
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import type { ToolListing } from '@benchchain/mcp-tools';
import { messageOf } from '@benchchain/schema';
import {
  APICallError,
  type FinishReason,
  jsonSchema,
  type LanguageModel,
  type ModelMessage,
  RetryError,
  streamText,
} from 'ai';
import type { ChatConfig } from './config.js';
import type { ToolCall, Usage } from './types.js';
import { estimateUsage } from './usage.js';

/** Rate limits, overload and server faults are tried again after the wait that the provider asks for. */
const RETRIES = 3;
const LONGEST_SILENCE_MS = 5 * 60_000;
const ANTHROPIC_OUTPUT_TOKENS = 8_192;
/** In characters. Compatible servers share no way to ask for a limit, so the request is ended here. */
const LONGEST_ANSWER = 200_000;

export interface TurnRequest {
  system: string;
  messages: ModelMessage[];
  tools: readonly ToolListing[];
  signal: AbortSignal;
  onText(delta: string): void;
  /** What the turn has used so far: an estimate as it streams, and at last the provider's count if it gives one. */
  onUsage(usage: Usage): void;
}

export interface TurnReply {
  /** What the model said, to be sent back with the next request. */
  messages: ModelMessage[];
  calls: (ToolCall & { id: string; fault?: string })[];
  finish: FinishReason;
}

function modelOf({ provider, model, url: baseURL, key }: ChatConfig): LanguageModel {
  return provider === 'anthropic'
    ? createAnthropic({ baseURL, apiKey: key ?? '' })(model)
    : createOpenAICompatible({ name: 'openai', baseURL, apiKey: key, includeUsage: true })(model);
}

/** One request to the model. It runs no tool. */
export async function askModel(
  config: ChatConfig,
  { system, messages, tools, signal, onText, onUsage }: TurnRequest,
): Promise<TurnReply> {
  const declared = tools.map(({ name, description, inputSchema }) => [
    name,
    { description, inputSchema: jsonSchema(inputSchema as Parameters<typeof jsonSchema>[0]) },
  ]);
  const tooLong = new AbortController();
  const result = streamText({
    model: modelOf(config),
    system,
    messages,
    tools: declared.length > 0 ? Object.fromEntries(declared) : undefined,
    abortSignal: AbortSignal.any([signal, tooLong.signal]),
    maxRetries: RETRIES,
    timeout: { chunkMs: LONGEST_SILENCE_MS },
    // Anthropic's API needs a limit, and caches only when asked to. Newer OpenAI models refuse this form of limit.
    ...(config.provider === 'anthropic' && {
      maxOutputTokens: ANTHROPIC_OUTPUT_TOKENS,
      providerOptions: { anthropic: { cacheControl: { type: 'ephemeral' } } },
    }),
    // Errors come as parts of the stream too.
    onError() {},
  });
  const calls: TurnReply['calls'] = [];
  const sent = JSON.stringify([system, messages, tools]).length;
  let received = 0;
  for await (const part of result.fullStream) {
    const piece = 'delta' in part ? part.delta : 'text' in part ? part.text : '';
    received += piece.length;
    if (piece || part.type === 'finish') onUsage(estimateUsage(sent, received));
    if (received > LONGEST_ANSWER) {
      tooLong.abort();
      return { messages: [], calls: [], finish: 'length' };
    }
    if (part.type === 'text-delta') onText(part.text);
    else if (part.type === 'error') throw new Error(explain(part.error, config));
    else if (part.type === 'abort') throw new Error('The model stopped answering.');
    else if (part.type === 'tool-call') {
      const fault = part.invalid ? messageOf(part.error) : undefined;
      calls.push({ id: part.toolCallId, tool: part.toolName, args: part.input, fault });
    }
  }
  const [response, finish, used] = await Promise.all([result.response, result.finishReason, result.usage]);
  if (used.inputTokens) {
    onUsage({
      input_tokens: used.inputTokens,
      output_tokens: used.outputTokens ?? 0,
      cache_read_tokens: used.inputTokenDetails.cacheReadTokens ?? 0,
      cache_write_tokens: used.inputTokenDetails.cacheWriteTokens ?? 0,
    });
  }
  return { messages: response.messages.filter(({ role }) => role === 'assistant'), calls, finish };
}

const ADVICE: Record<number, string> = {
  401: 'Check the key.',
  403: 'The key may not use this model.',
  404: 'Check BENCHCHAIN_CHAT_MODEL and BENCHCHAIN_CHAT_URL.',
  413: 'The conversation has grown too long, so start a new one.',
  429: 'The rate limit or the quota is used up. Send again later.',
};

function explain(thrown: unknown, { key }: ChatConfig): string {
  const error = RetryError.isInstance(thrown) ? thrown.lastError : thrown;
  const status = APICallError.isInstance(error) ? error.statusCode : undefined;
  const { message = String(error) } = Object(error) as { message?: string };
  const said = key ? message.replaceAll(key, '[key]') : message;
  const advice = ADVICE[status ?? 0] ?? 'Send again to go on.';
  return `The model's provider failed${status && status >= 400 ? ` (${status})` : ''}: ${said.replace(/\.$/, '')}. ${advice}`;
}
