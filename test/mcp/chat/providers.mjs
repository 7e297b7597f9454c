// The providers' streaming wire formats. Plain JavaScript, so that the command's own process can load it too.
import { HttpResponse } from 'msw';

export const URLS = {
  anthropic: 'https://api.anthropic.com/v1/messages',
  openai: 'https://api.openai.com/v1/chat/completions',
};

let calls = 0;
const halves = (text) => [text.slice(0, text.length >> 1), text.slice(text.length >> 1)];
const argumentsOf = (args = {}) => (typeof args === 'string' ? args : JSON.stringify(args));

/** Both report 1,000 tokens in, 600 of them from the cache, and 50 out. */
const FORMATS = {
  *anthropic({ text, tools = [], cutOff }) {
    const event = (data) => `event: ${data.type}\ndata: ${JSON.stringify(data)}\n\n`;
    const usage = {
      input_tokens: 300,
      cache_creation_input_tokens: 100,
      cache_read_input_tokens: 600,
      output_tokens: 1,
    };
    yield event({
      type: 'message_start',
      message: { id: 'msg_1', type: 'message', role: 'assistant', model: 'm', content: [], usage },
    });
    const blocks = [
      ...(text
        ? [[{ type: 'text', text: '' }, halves(text).map((piece) => ({ type: 'text_delta', text: piece }))]]
        : []),
      ...tools.map(([name, args]) => [
        { type: 'tool_use', id: `toolu_${++calls}`, name, input: {} },
        halves(argumentsOf(args)).map((partial_json) => ({ type: 'input_json_delta', partial_json })),
      ]),
    ];
    for (const [index, [content_block, deltas]] of blocks.entries()) {
      yield event({ type: 'content_block_start', index, content_block });
      for (const delta of deltas) yield event({ type: 'content_block_delta', index, delta });
      yield event({ type: 'content_block_stop', index });
    }
    yield event({ type: 'ping' });
    const stop_reason = cutOff ? 'max_tokens' : tools.length > 0 ? 'tool_use' : 'end_turn';
    yield event({ type: 'message_delta', delta: { stop_reason, stop_sequence: null }, usage: { output_tokens: 50 } });
    yield event({ type: 'message_stop' });
  },
  *openai({ text, tools = [], cutOff, uncounted }) {
    const chunk = (data) =>
      `data: ${JSON.stringify({ id: 'chatcmpl-1', object: 'chat.completion.chunk', created: 1, model: 'm', ...data })}\n\n`;
    const delta = (delta, finish_reason = null) => chunk({ choices: [{ index: 0, delta, finish_reason }] });
    yield delta({ role: 'assistant' });
    yield delta({ content: '' });
    if (text) for (const content of halves(text)) yield delta({ content });
    for (const [index, [name, args]] of tools.entries()) {
      yield delta({
        tool_calls: [{ index, id: `call_${++calls}`, type: 'function', function: { name, arguments: '' } }],
      });
      for (const piece of halves(argumentsOf(args)))
        yield delta({ tool_calls: [{ index, function: { arguments: piece } }] });
    }
    yield delta({}, cutOff ? 'length' : tools.length > 0 ? 'tool_calls' : 'stop');
    const usage = {
      prompt_tokens: 1000,
      completion_tokens: 50,
      total_tokens: 1050,
      prompt_tokens_details: { cached_tokens: 600 },
    };
    if (!uncounted) yield chunk({ choices: [], usage });
    yield 'data: [DONE]\n\n';
  },
};

/** A reply is `{ text, tools: [[name, args]] }`. After the first half of its text it waits for `hold`, or ends with `ending`. */
export function streamOf(provider, reply) {
  const events = [...FORMATS[provider](reply)];
  const body = new ReadableStream({
    async start(stream) {
      const send = (parts) => stream.enqueue(new TextEncoder().encode(parts.join('')));
      send(events.slice(0, 3));
      await reply.hold;
      send(reply.ending === undefined ? events.slice(3) : [reply.ending]);
      stream.close();
    },
  });
  return new HttpResponse(body, { headers: { 'content-type': 'text/event-stream' } });
}
