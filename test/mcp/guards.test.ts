import { assistantOperations } from '@benchchain/mcp-tools';
import { commitChange } from '@benchchain/operations';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { PROCEDURE, served, tool } from './support.js';

describe('the repeat guard', () => {
  test('stops the third identical answer, until another call comes between', async () => {
    const { ok, refused } = await served();
    await ok('about');
    await ok('about');
    expect(await refused('about')).toMatch(/3 times in a row.*ask the user/);
    await refused('about');
    await ok('history');
    await ok('about');
  });

  test('lets an answer through that has changed', async () => {
    const { ok, person } = await served();
    await ok('about');
    await ok('about');
    await person('create_procedure', { name: 'New' });
    expect((await ok('about')).counts.procedures).toBe(2);
  });

  test('does not carry out a third identical change, whatever the order of its keys', async () => {
    let done = 0;
    const { ok, refused } = await served([tool('add', async () => ({ done: ++done }), { effect: 'write' })]);
    await ok('add', { a: 1, b: 2 });
    await ok('add', { b: 2, a: 1 });
    expect(await refused('add', { a: 1, b: 2 })).toContain('not carried out');
    expect(done).toBe(2);
    expect(await ok('add', { a: 2 })).toEqual({ done: 3 });
  });

  test('never stops waiting, nor a change that a run held up', async () => {
    const { ok, refused, person } = await served();
    await ok('start_dry_run', { procedure: PROCEDURE });
    for (let count = 0; count < 4; count++) expect((await ok('pending_question')).state).toBe('question');
    for (let count = 0; count < 4; count++)
      expect(await refused('create_procedure', { name: 'New' })).toContain('is going');
    await person('stop_run');
    expect((await ok('create_procedure', { name: 'New' })).history_id).toBe(1);
  });

  test('input that is nested too deeply is refused and logged each time', async () => {
    const { kit, person } = await served(assistantOperations);
    const deep = () => JSON.parse(`${'{"a":'.repeat(50_000)}1${'}'.repeat(50_000)}`);
    for (let count = 0; count < 2; count++)
      expect((await kit.call('about', deep(), { name: 'x' })).content[0].text).toContain('is nested more than');
    expect([(await person('assistant_activity')).total, (await person('list_assistants')).working]).toEqual([2, false]);
  });

  test('counts each assistant by itself', async () => {
    const { kit } = await served();
    for (const id of ['a', 'b', 'a', 'b'])
      expect((await kit.call('about', {}, { name: 'x', id })).isError).toBeUndefined();
    expect((await kit.call('about', {}, { name: 'x', id: 'a' })).isError).toBe(true);
  });
});

describe('a long call', () => {
  /** Calls a tool that waits to be released and then makes a change. */
  async function startSlow(name, options = {}) {
    let [release, started, finished] = [];
    const [released, running, ended] = [
      new Promise((resolve) => (release = resolve)),
      new Promise((resolve) => (started = resolve)),
      new Promise((resolve) => (finished = resolve)),
    ];
    const slow = tool(name, async (_, context) => {
      started(context.signal);
      await released;
      return commitChange(context, name, (draft) => void draft.setCases(PROCEDURE, () => [])).finally(finished);
    });
    const bench = await served([slow, ...assistantOperations]);
    vi.useFakeTimers();
    onTestFinished(() => vi.useRealTimers());
    const answer = bench.client.callTool({ name, arguments: {} }, undefined, { timeout: 1e9, ...options });
    const signal = await running;
    const finish = async () => {
      release();
      await ended;
      await vi.advanceTimersByTimeAsync(0);
    };
    return { ...bench, answer, finish, signal };
  }

  test('sends progress every 15 s, shows as working, and says how long it took', async () => {
    const progress = [];
    const { answer, finish, person } = await startSlow('slow', { onprogress: (step) => progress.push(step.progress) });
    await vi.advanceTimersByTimeAsync(46_000);
    expect(await person('list_assistants')).toMatchObject({ working: true, assistants: [{ working: 'slow' }] });
    await finish();
    const { content, structuredContent } = await answer;
    await vi.advanceTimersByTimeAsync(46_000);
    expect(progress).toEqual([15, 30, 45]);
    expect(content[0].text).toMatch(/^This answer took 46 s\./);
    expect(structuredContent).toMatchObject({ notices: ['This answer took 46 s.'], history_id: 1 });
    expect((await person('list_assistants')).working).toBe(false);
  });

  test('has no note at 20 s', async () => {
    const { answer, finish } = await startSlow('slow');
    await vi.advanceTimersByTimeAsync(20_000);
    await finish();
    expect((await answer).structuredContent.notices).toBeUndefined();
  });

  test.each([
    ['slow', 5],
    ['save_agent_run', 60],
  ])('of %s ends after %i minutes, and changes nothing afterwards', async (name, minutes) => {
    const { answer, finish, person, signal } = await startSlow(name);
    await vi.advanceTimersByTimeAsync(minutes * 60_000 - 1);
    expect(signal.aborted).toBe(false);
    await vi.advanceTimersByTimeAsync(1);
    expect((await answer).content[0].text).toMatch(`ran out of time after ${minutes} minutes. Nobody knows`);
    await finish();
    expect((await person('history')).total).toBe(0);
  });

  test('that is cancelled leaves nothing, and is logged so', async () => {
    const giveUp = new AbortController();
    const { answer, finish, person } = await startSlow('slow', { signal: giveUp.signal });
    giveUp.abort();
    await expect(answer).rejects.toThrow();
    await vi.advanceTimersByTimeAsync(0);
    await finish();
    expect((await person('history')).total).toBe(0);
    expect((await person('assistant_activity')).entries).toMatchObject([{ tool: 'slow', outcome: 'cancelled' }]);
  });
});

test('a role governs listing and calling, and never exceeds that of the kit', async () => {
  const { kit } = await served([], { role: 'tester' });
  const names = (role) => kit.list(role).map(({ name }) => name);
  expect(names('viewer')).not.toContain('start_dry_run');
  expect(names('author')).toContain('start_dry_run');
  expect(names('author')).not.toContain('create_procedure');
  const { content } = await kit.call('create_procedure', { name: 'New' }, { name: 'x', role: 'author' });
  expect(content[0].text).toContain('needs the role author, and yours is tester');
});
