import { matchesSearch } from '@benchchain/operations';
import { Scalar, Title } from '@benchchain/schema';
import * as z from 'zod';
import type { SourcedRequirement } from './requirement.js';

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
