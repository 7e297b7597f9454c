import { expect, test } from 'vitest';
import { forEachPaced } from './pace.js';

test('long work lets timers fire', async () => {
  let fired = false;
  const giveUp = Date.now() + 10_000;
  function* untilFired() {
    while (!fired && Date.now() < giveUp) yield;
  }
  setTimeout(() => (fired = true), 20);
  await forEachPaced(untilFired(), () => {});
  expect(fired).toBe(true);
});

test('each visit ends before the next begins', async () => {
  const order: number[] = [];
  await forEachPaced([20, 0], (ms) => new Promise((done) => setTimeout(done, ms)).then(() => order.push(ms)));
  expect(order).toEqual([20, 0]);
});
