import { configFromEnv } from '@benchchain/chat';
import { HttpResponse } from 'msw';
import { describe, expect, test } from 'vitest';
import { filesOf } from '../../support/workspaces.js';
import { CASE, chatBench, PROCEDURE, READ, update, uses } from './support.js';

const PRICES = { BENCHCHAIN_CHAT_PRICES: 'input=3, output=15, cache_read=0.3, cache_write=3.75' };

const failure = (status, type, message) =>
  HttpResponse.json({ type: 'error', error: { type, message } }, { status, headers: { 'retry-after': '0' } });

describe.each([
  ['anthropic', { 'x-api-key': 'key-a' }, (300 * 3 + 100 * 3.75 + 600 * 0.3 + 50 * 15) / 1e6],
  ['openai', { authorization: 'Bearer key-o' }, (400 * 3 + 600 * 0.3 + 50 * 15) / 1e6],
])('%s', (provider, headers, cost) => {
  test('a tool is called, its result goes back, and each turn is metered', async () => {
    const { open, requests } = chatBench({ provider, env: PRICES });
    const view = await (await open('fix')).say({ text: 'Let me look.', tools: [READ] }, { text: 'It holds 3.3 V.' });
    expect(view.entries.map(({ kind }) => kind)).toEqual([
      'person',
      'assistant',
      'usage',
      'tool',
      'assistant',
      'usage',
    ]);
    expect(view.entries[4].text).toBe('It holds 3.3 V.');
    expect(view.entries[2].usage).toMatchObject({
      input_tokens: 1000,
      cache_read_tokens: 600,
      output_tokens: 50,
      cost_usd: expect.closeTo(cost, 9),
    });
    expect(view).toMatchObject({
      turns: 2,
      state: 'idle',
      usage: { input_tokens: 2000, cost_usd: expect.closeTo(2 * cost, 9) },
    });
    expect(requests[1]).toMatchObject({ headers, model: 'test-model', stream: true });
    expect(requests[1]).toMatchObject(
      provider === 'anthropic' ? { cache_control: { type: 'ephemeral' } } : { stream_options: { include_usage: true } },
    );
    expect(JSON.stringify(requests[1].messages.at(-1))).toMatch(/"tool_(use|call)_id".*between 3.25 and 3.35 V/);
  });

  test('text shows while it streams, and a cancelled conversation can go on', async () => {
    const { open, person, replies, requests } = chatBench({ provider });
    const chat = await open('free');
    replies.push({ text: 'firsthalf-never-seen', hold: new Promise(() => {}) });
    await person('send_chat', { id: chat.id, text: 'Hello' });
    expect(await chat.until(({ entries }) => entries.length > 1)).toMatchObject({
      state: 'working',
      entries: [{}, { text: 'firsthalf-' }],
    });
    await expect(person('send_chat', { id: chat.id, text: 'More' })).rejects.toThrow('still working');
    expect((await chat.act('cancel_chat', {})).fresh).toEqual([
      { kind: 'usage', usage: expect.objectContaining({ estimated: true }) },
      { kind: 'notice', text: 'Cancelled by engineer.', error: false },
    ]);
    expect((await chat.say({ text: 'Again.' })).fresh[1].text).toBe('Again.');
    expect(JSON.stringify(requests[1].messages)).toMatch(/Hello.*firsthalf-.*Go on/);
  });

  test('a rate limit and an overload are waited out', async () => {
    const { open, requests } = chatBench({ provider });
    const view = await (await open('free')).say(
      failure(429, 'rate_limit_error', 'Slow down'),
      failure(529, 'overloaded_error', 'Overloaded'),
      { text: 'Here.' },
    );
    expect([requests.length, view.entries[1].text]).toEqual([3, 'Here.']);
  });

  test('a wrong key is not tried again or shown, and a lasting rate limit is reported', async () => {
    const { open, requests } = chatBench({ provider });
    const chat = await open('free');
    const refused = await chat.say(failure(401, 'authentication_error', `Bad key key-${provider[0]}`));
    expect([requests.length, refused.fresh[1]]).toMatchObject([
      1,
      { error: true, text: expect.stringMatching(/\(401\): Bad key \[key]\. Check the key/) },
    ]);
    const limited = await chat.say(...Array.from({ length: 4 }, () => failure(429, 'rate_limit_error', 'Slow down')));
    expect(limited.fresh[1].text).toMatch(/\(429\): Slow down.*Send again later/);
  });

  test.each([
    [
      'an error',
      'event: error\ndata: {"type":"error","error":{"type":"overloaded_error","message":"Overloaded"}}\n\n',
      /Overloaded/,
    ],
    ['nothing', '', /Send/],
  ])('a stream that ends in %s is no answer', async (_, ending, message) => {
    const view = await (await chatBench({ provider }).open('free')).say({ text: 'Half a thought', ending });
    expect(view.entries.at(-1)).toMatchObject({ kind: 'notice', error: true, text: expect.stringMatching(message) });
  });

  test('a call that is malformed, unknown or cut off gets a result and does nothing', async () => {
    const { open, requests, folder } = chatBench({ provider });
    const chat = await open('fix');
    const view = await chat.say(uses(READ, ['update_case', '{"steps": ['], ['delete_procedure', { name: PROCEDURE }]), {
      tools: [update({ low: 3.3 })],
      cutOff: true,
    });
    expect(view.tools.slice(1)).toEqual(Array(3).fill(expect.stringMatching(/^Not carried out/)));
    expect(view.entries.at(-1).text).toContain('cut off');
    await chat.say();
    const sent = JSON.stringify(requests.at(-1).messages);
    expect(sent.match(/"tool_(use|call)_id"/g)).toHaveLength(4);
    expect(sent).not.toMatch(/"input":"/);
    expect(filesOf(folder)).toEqual(filesOf());
  });
});

test("a local server needs no key, and is not sent a provider's", async () => {
  const env = { BENCHCHAIN_CHAT_URL: 'http://local-model.test/v1' };
  const { open, requests } = chatBench({ provider: 'openai', env, url: 'http://local-model.test/v1/chat/completions' });
  const view = await (await open('free')).say();
  expect([view.entries[1].text, view.usage.cost_usd, requests[0].headers.authorization]).toEqual([
    'Over to you.',
    undefined,
    undefined,
  ]);
});

test.each([
  [{ BENCHCHAIN_CHAT_MAX_TURNS: '2' }, '2 turns'],
  [{ BENCHCHAIN_CHAT_MAX_TOKENS: '2000' }, '2000 tokens'],
  [{ ...PRICES, BENCHCHAIN_CHAT_MAX_COST: '0.003' }, '$0.003'],
])('a ceiling stops a model that goes on and on: %j', async (env, ceiling) => {
  const { open, requests } = chatBench({ env });
  const chat = await open('fix');
  expect((await chat.say(...Array(9).fill(uses(READ)))).entries.at(-1).text).toContain(`ceiling of ${ceiling}`);
  await expect(chat.say()).rejects.toThrow('ceiling');
  expect(requests).toHaveLength(2);
});

test('with nothing set, a server that reports no tokens still meets the ceiling', async () => {
  const { open, requests } = chatBench({ provider: 'openai' });
  const chat = await open('fix');
  const wordy = { ...uses(READ), text: 'word '.repeat(38_000), uncounted: true };
  const { entries, usage } = await chat.say(...Array(9).fill(wordy));
  expect(entries.at(-1).text).toContain('ceiling of 1000000 tokens');
  expect([usage.estimated, requests.length]).toEqual([true, 6]);
});

test('an answer that never ends is cut off, and counted', async () => {
  const chat = await chatBench({ provider: 'openai' }).open('free');
  const { entries, usage } = await chat.say({ text: 'word '.repeat(90_000), hold: new Promise(() => {}) });
  expect(entries.at(-1).text).toContain('cut off');
  expect(usage.output_tokens).toBe(75_000);
});

test('with no model, it says how to configure one and starts nothing', async () => {
  const { person } = chatBench({ env: { BENCHCHAIN_CHAT_MODEL: '' } });
  const { configured, help, modes } = await person('chat_status');
  expect([configured, modes.some(({ available }) => available)]).toEqual([false, false]);
  expect(help).toContain('Set BENCHCHAIN_CHAT_MODEL');
  await expect(person('start_chat', { procedure: PROCEDURE, case: CASE, mode: 'free' })).rejects.toThrow(help);
});

test('settings have ceilings by default, and a wrong one is named', () => {
  const env = { BENCHCHAIN_CHAT_MODEL: 'openai/org/model', OPENAI_API_KEY: 'key' };
  expect(configFromEnv(env)).toMatchObject({ model: 'org/model', maxCostUsd: 2, maxTokens: 1_000_000, maxTurns: 60 });
  const wrong = {
    BENCHCHAIN_CHAT_MODEL: 'model',
    OPENAI_API_KEY: '',
    BENCHCHAIN_CHAT_URL: 'host:1',
    BENCHCHAIN_CHAT_MAX_COST: '2,5',
    BENCHCHAIN_CHAT_PRICES: 'input=3',
  };
  for (const [name, value] of Object.entries(wrong))
    expect(() => configFromEnv({ ...env, [name]: value })).toThrow(name);
});
