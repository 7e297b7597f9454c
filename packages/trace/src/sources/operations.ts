import { defineChange } from '@benchchain/operations';
import { quote, refuse, SourceContents, Title } from '@benchchain/schema';
import * as z from 'zod';

const toolset = 'coverage';

export const proposeSource = defineChange({
  name: 'propose_source',
  toolset,
  description: 'Name a place that holds requirements or tests, for a person to confirm. Nothing is fetched.',
  effect: 'write',
  input: z.strictObject({ name: Title, holds: SourceContents, location: Title, description: z.string().optional() }),
  plan(draft, source, { actor }) {
    const twin = draft.model
      .all('source')
      .find(({ holds, location }) => holds === source.holds && location === source.location);
    if (twin)
      refuse('exists', `The source ${quote(twin.name)} already names ${quote(source.location)}.`, 'Use that one.');
    draft.create('source', { ...source, proposed: actor.kind === 'assistant' || undefined });
    return [`Read it with import_${source.holds}, giving source ${quote(source.name)}.`];
  },
});

export const confirmSource = defineChange({
  name: 'confirm_source',
  toolset,
  description: 'Confirm a source that an assistant proposed.',
  effect: 'write',
  only: ['person'],
  input: z.strictObject({ name: Title }),
  plan(draft, { name }) {
    draft.update('source', name, { ...draft.model.require('source', name).definition, proposed: undefined });
    return [];
  },
});

export const withdrawSource = defineChange({
  name: 'withdraw_source',
  toolset,
  description:
    "Take out a wrong source and its requirements, on the user's word. Imported cases and earlier agent runs stay.",
  effect: 'change',
  input: z.strictObject({
    name: Title,
    by: Title.optional().describe('The person who said so'),
    reason: z.string().max(2_000).optional(),
  }),
  plan(draft, { name, by, reason }, { actor, record }) {
    const { requirements_file: path } = draft.model.require('source', name).definition;
    if (by === undefined && actor.kind === 'assistant') {
      refuse(
        'invalid',
        'A source is withdrawn only on the word of a person.',
        'Ask the user, and give their name as by.',
      );
    }
    draft.remove('source', name);
    if (path !== undefined) draft.writeFile(path, undefined);
    record(`${by ?? actor.name} withdrew the source ${quote(name)}${reason ? `: ${quote(reason)}` : ''}`);
    return [];
  },
});
