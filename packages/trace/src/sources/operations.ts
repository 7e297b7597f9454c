import { defineChange, defineOperation, matchesSearch, page, pageText, pagingKeys } from '@benchchain/operations';
import { AI_TAG, plural, quote, refuse, Scalar, SourceContents, Title } from '@benchchain/schema';
import * as z from 'zod';
import { groupBy } from '../files/text.js';
import { allRequirements, requirementsOf, type SourcedRequirement } from '../requirements/requirement.js';

const toolset = 'coverage';

/** Narrows a list of requirements. */
export const requirementFilter = {
  source: Title.optional(),
  ids: z.array(Scalar).optional(),
  search: z.string().optional(),
};

export function requirementMatcher({
  source,
  ids,
  search,
}: {
  source?: string;
  ids?: string[];
  search?: string;
}): (requirement: SourcedRequirement) => boolean {
  const wanted = ids && new Set(ids);
  return (item) =>
    (!source || item.source === source) &&
    (!wanted || wanted.has(item.id)) &&
    matchesSearch(search, item.id, item.title, item.text, item.section);
}

export const readSources = defineOperation({
  name: 'read_sources',
  toolset,
  description: 'Where requirements and tests come from, and the requirements themselves.',
  effect: 'read',
  input: z.strictObject({ ...requirementFilter, ...pagingKeys }),
  async run({ cursor, limit, ...filter }, { store }) {
    const model = await store.model();
    const read = (path: string): Uint8Array | undefined => store.files.read(path);
    const shown =
      filter.source === undefined ? model.all('source') : [model.require('source', filter.source).definition];
    const cases = groupBy(
      model.all('procedure').flatMap((procedure) => procedure.cases ?? []),
      ({ from }) => from?.source,
    );
    const sources = shown.slice(0, limit ?? 20).map((source) => {
      const { name, holds, location, description, proposed = false, tags = [] } = source;
      const count =
        holds === 'tests'
          ? cases.get(name)?.length
          : requirementsOf(source, read).filter(({ heading }) => !heading).length;
      return { name, holds, location, description, proposed, unreviewed: tags.includes(AI_TAG), count: count ?? 0 };
    });
    const [requirements, info] = page(allRequirements(model, read).filter(requirementMatcher(filter)), {
      cursor,
      limit,
    });
    return { sources: cursor ? [] : sources, sources_total: shown.length, requirements, ...info };
  },
  text: ({ sources, sources_total, requirements, ...info }) =>
    pageText(
      sources_total
        ? `${plural(sources_total, 'source')}; ${plural(info.total, 'requirement or heading', 'requirements and headings')}.`
        : 'There is no source. Import a file, or name one with propose_source.',
      [
        ...sources.map(({ name, holds, location, description, proposed, count }) =>
          [
            `Source ${quote(name)}: ${count} ${holds}`,
            location && `at ${location}`,
            proposed && 'proposed',
            description,
          ]
            .filter(Boolean)
            .join(', '),
        ),
        ...requirements.map(({ id, title, text, heading, attributes = {} }) =>
          [
            `${id}${heading ? ' (heading)' : ''}:`,
            title,
            text,
            ...Object.entries(attributes).map(([name, value]) => `[${name}: ${value}]`),
          ]
            .filter(Boolean)
            .join(' '),
        ),
      ],
      info,
    ),
});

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
