import { expect, test } from 'vitest';
import { bufferedStorage, memoryStorage, Queue } from './index.js';

test('a buffered queue reads its own writes, and leaves them to its owner', () => {
  const storage = memoryStorage();
  const stored = new Queue(storage);
  stored.add({ task: 'One' }, 'Kim');
  const writes = [];
  const buffered = new Queue(bufferedStorage(storage, (write) => writes.push(write)));
  buffered.add({ task: 'Two' }, 'Kim');
  buffered.close('q1', 'Done', 'assistant');
  expect([...buffered.open()]).toMatchObject([{ number: 1, id: 'q2' }]);
  expect([...stored.open()]).toMatchObject([{ number: 1, id: 'q1' }]);
  for (const { collection, key, value } of writes) {
    if (value === undefined) storage.collection(collection).delete(key);
    else storage.collection(collection).put(key, value);
  }
  expect([...stored.open()]).toEqual([...buffered.open()]);
});

test.each(['javascript:alert(1)', '//example.com', '/\\example.com'])(
  'a link cannot be %s, which leaves the pages',
  (link) => {
    expect(() => new Queue(memoryStorage()).add({ task: 'One', origin: { label: 'Here', link } }, 'Kim')).toThrow(
      'must be a path',
    );
  },
);
