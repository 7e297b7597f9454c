import { type Draft, patchYaml, readYaml, versionsOf } from '@benchchain/chain';
import { ALL_KINDS, mapOf, own, plural, refuse, Title, validate } from '@benchchain/schema';
import * as z from 'zod';
import { defineChange } from '../change/define-change.js';
import { readDraft } from '../change/read-draft.js';
import { defineOperation } from '../operation.js';
import { page, pageText, pagingKeys } from '../paging.js';

const toolset = 'tags';

/** Tag to colour. */
const TAGS_FILE = 'tags.yaml';

const NAMED_COLOURS = ['red', 'orange', 'yellow', 'green', 'teal', 'blue', 'purple', 'pink', 'grey', 'gray'];

const Colour = z
  .string()
  .toLowerCase()
  .refine((text) => /^(#[0-9a-f]{6})?$/.test(text) || NAMED_COLOURS.includes(text), {
    error: `must be a colour such as "#1f77b4", or one of ${NAMED_COLOURS.join(', ')}`,
  });

function coloursOf(draft: Draft): Record<string, string> {
  const yaml = readYaml(draft.readText(TAGS_FILE) ?? '');
  if (!yaml.ok) refuse('findings', `${TAGS_FILE}:${yaml.line} does not load: ${yaml.cause}.`, 'Mend it first.');
  const colours = validate(mapOf(Colour), yaml.value ?? {});
  return colours.ok
    ? colours.value
    : refuse('findings', `${TAGS_FILE} does not load: ${colours.problems[0]?.message}`, 'Mend it first.');
}

export const listTags = defineOperation({
  name: 'list_tags',
  toolset,
  description: 'List the tags in use, with their colours and what carries them.',
  effect: 'read',
  input: z.strictObject(pagingKeys),
  run: (paging, { store }) =>
    readDraft(store, (draft) => {
      const colours = coloursOf(draft);
      const uses = new Map<string, Record<string, number>>(Object.keys(colours).map((tag) => [tag, {}]));
      for (const { kind, content } of ALL_KINDS.flatMap((item) => draft.model.entries(item).flatMap(versionsOf))) {
        for (const tag of typeof content === 'string' ? [] : (content.tags ?? [])) {
          const counts = uses.get(tag) ?? {};
          counts[kind] = (counts[kind] ?? 0) + 1;
          uses.set(tag, counts);
        }
      }
      const [tags, info] = page([...uses.keys()].sort(), paging, (name) => {
        return { name, colour: own(colours, name) || undefined, uses: uses.get(name) ?? {} };
      });
      return { tags, ...info };
    }),
  text(list) {
    const lines = list.tags.map(({ name, colour, uses }) => {
      const counts = Object.entries(uses).map(([kind, count]) => `${kind} ${count}`);
      return `${name}${colour ? ` (${colour})` : ''}: ${counts.join(', ') || 'unused'}`;
    });
    return pageText(`${plural(list.total, 'tag')}.`, lines, list);
  },
});

export const setTagColour = defineChange({
  name: 'set_tag_colour',
  toolset,
  description: 'Set the colour in which pages show a tag: #rrggbb or a name; "" removes it.',
  effect: 'change',
  input: z.strictObject({ tag: Title.refine((tag) => tag !== '__proto__', 'cannot be __proto__'), colour: Colour }),
  plan(draft, { tag, colour }) {
    const before = coloursOf(draft);
    const after = Object.fromEntries(Object.entries({ ...before, [tag]: colour }).filter(([, value]) => value));
    draft.writeFile(
      TAGS_FILE,
      Object.keys(after).length > 0 ? patchYaml(draft.readText(TAGS_FILE) ?? '', before, after) : undefined,
    );
    return [];
  },
});

export const tagToolset = [listTags, setTagColour];
