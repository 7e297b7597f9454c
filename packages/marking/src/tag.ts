import type { Draft, Subject } from '@benchchain/chain';
import { AI_TAG, type Definition, type TestCase } from '@benchchain/schema';

type Taggable = Definition | TestCase;

export function isTagged(content: Taggable | string): boolean {
  return typeof content !== 'string' && content.tags?.includes(AI_TAG) === true;
}

export function withTag<T extends Taggable>(content: T, tagged: boolean): T {
  if (isTagged(content) === tagged) return content;
  const { tags: old = [], ...rest } = content;
  const tags = tagged ? [...old, AI_TAG] : old.filter((tag) => tag !== AI_TAG);
  if (tags.length === 0) return rest as T;
  if (old.length > 0) return { ...content, tags };
  // The tag stands right below the name, where a reader sees it.
  const head = 'sentence' in content ? { kind: content.kind, sentence: content.sentence } : { name: content.name };
  return { ...head, tags, ...rest } as T;
}

/** Puts the tag on each subject, or takes it off. Each procedure is rewritten once, however many cases it has. */
export function setTags(draft: Draft, subjects: readonly Subject[], tagged: boolean): void {
  const casesByProcedure = new Map<string, Set<string>>();
  for (const { kind, name, procedure = '' } of subjects) {
    if (kind === 'case')
      casesByProcedure.set(procedure, (casesByProcedure.get(procedure) ?? new Set<string>()).add(name));
    else if (kind !== 'file') draft.update(kind, name, withTag(draft.model.require(kind, name).definition, tagged));
  }
  for (const [procedure, names] of casesByProcedure) {
    draft.setCases(procedure, (cases) => cases.map((item) => (names.has(item.name) ? withTag(item, tagged) : item)));
  }
}

/** An edit that replaces the tags leaves this one as it was: only a review takes it off. */
export function keepingTag<T extends Taggable>(old: Taggable, edited: T): T {
  return isTagged(old) ? withTag(edited, true) : edited;
}
