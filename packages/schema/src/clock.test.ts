import { getEventListeners } from 'node:events';
import { expect, test } from 'vitest';
import { abortable, onAbort } from './clock.js';

test('many calls on one signal share a listener, and only those that still wait hear it abort', async () => {
  const stopping = new AbortController();
  const heard = [];
  onAbort(stopping.signal, () => heard.push('ended'))();
  onAbort(stopping.signal, () => heard.push('waiting'));
  const stuck = abortable(new Promise(() => {}), stopping.signal);
  expect(getEventListeners(stopping.signal, 'abort')).toHaveLength(1);
  stopping.abort(new Error('enough'));
  await expect(stuck).rejects.toThrow('enough');
  await expect(abortable(Promise.resolve(1), stopping.signal)).rejects.toThrow('enough');
  expect(heard).toEqual(['waiting']);
});
