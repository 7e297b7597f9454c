import { defineOperation } from '@benchchain/operations';
import { listed, plural } from '@benchchain/schema';
import * as z from 'zod';
import { type ResultsOptions, requireFleetUrl } from './choose.js';

export const syncRuns = (options: ResultsOptions = {}) =>
  defineOperation({
    name: 'sync_runs',
    toolset: 'runs',
    description: "Send the sealed runs that the fleet's database does not have yet.",
    effect: 'run',
    only: ['person', 'pipeline'],
    input: z.strictObject({}),
    run: async (_, { store }) => (await import('./send.js')).sendRuns(store, requireFleetUrl(options)),
    text: ({ sent, already_there, held_back, conflicts }) =>
      [
        `Sent ${plural(sent, 'run')}; the fleet had ${already_there} already.`,
        ...(held_back
          ? [`${held_back} held back, as not sealed or not intact; \`benchchain verify\` names them.`]
          : []),
        ...(conflicts.length
          ? [`The fleet has ${listed(conflicts)} with another seal, so one copy was rewritten.`]
          : []),
      ].join('\n'),
  });
