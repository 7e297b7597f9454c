import { defineOperation } from '@benchchain/operations';
import { plural } from '@benchchain/schema';
import * as z from 'zod';
import { queuedRuns } from './tickets.js';

export const listQueuedRuns = defineOperation({
  name: 'list_queued_runs',
  toolset: 'suites',
  description: 'The suite runs that wait their turn, the next first.',
  effect: 'read',
  only: ['person', 'pipeline'],
  waits: true,
  input: z.strictObject({}),
  run: async (_, { store }) => ({
    runs: queuedRuns(store).map(({ id, request: { suite, bench, serial }, actor }) => ({
      run_id: id,
      suite,
      bench,
      serial,
      by: actor.name,
    })),
  }),
  text: ({ runs }) =>
    [
      `${plural(runs.length, 'run')} in the queue.`,
      ...runs.map(
        ({ run_id, suite, bench, serial, by }) =>
          `${run_id}: ${suite} on ${bench}${serial ? `, unit ${serial}` : ''}, by ${by}`,
      ),
    ].join('\n'),
});
