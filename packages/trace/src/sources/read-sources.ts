import { defineOperation, page, pageText, pagingKeys } from '@benchchain/operations';
import { AI_TAG, groupBy, plural, quote } from '@benchchain/schema';
import * as z from 'zod';
import { requirementFilter, requirementMatcher } from '../requirements/filter.js';
import { allRequirements, requirementsOf } from '../requirements/requirement.js';

export const readSources = defineOperation({
  name: 'read_sources',
  toolset: 'coverage',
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
