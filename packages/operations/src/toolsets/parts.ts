import type { Draft } from '@benchchain/chain';
import {
  Characteristic,
  characteristicFaults,
  Identifier,
  listed,
  mapOf,
  own,
  Part,
  plural,
  quote,
  refuse,
  refuseAll,
  sameData,
  Title,
} from '@benchchain/schema';
import * as z from 'zod';
import { defineChange } from '../change/define-change.js';
import { defineOperation } from '../operation.js';
import { matchesSearch, page, pageText, pagingKeys } from '../paging.js';
import { editShared, losesKey, patched } from './edits.js';
import { definitionText, inlineText, searchKey } from './shared.js';

const toolset = 'parts';

export const listParts = defineOperation({
  name: 'list_parts',
  toolset,
  description: 'List the parts whose datasheet characteristics checks can take their limits from.',
  effect: 'read',
  input: z.strictObject({ ...searchKey, ...pagingKeys }),
  async run({ search, ...paging }, { store }) {
    const found = (await store.model())
      .entries('part')
      .filter(({ definition: part }) =>
        matchesSearch(search, part.name, part.description, ...Object.keys(part.characteristics)),
      );
    const [parts, info] = page(found, paging, ({ definition, file }) => {
      return { ...definition, characteristics: Object.keys(definition.characteristics).length, file };
    });
    return { parts, ...info };
  },
  text: (list) => pageText(`${plural(list.total, 'part')}.`, list.parts.map(inlineText), list),
});

export const readPart = defineOperation({
  name: 'read_part',
  toolset,
  description: "Read a part's characteristics. A check uses one with limits_from: {characteristic, guard_band?}.",
  effect: 'read',
  input: z.strictObject({ name: Title, ...pagingKeys }),
  async run({ name, ...paging }, { store }) {
    const { definition, file } = (await store.model()).require('part', name);
    const [rows, info] = page(Object.entries(definition.characteristics), paging);
    return { ...definition, file, characteristics: Object.fromEntries(rows), ...info };
  },
  text: ({ total, next_cursor, ...part }) =>
    pageText(`${plural(total, 'characteristic')}.`, [definitionText(part)], { next_cursor }),
});

export const savePart = defineChange({
  name: 'save_part',
  toolset,
  description:
    'Create or change a part, named by its part number. Each characteristic given is added or replaced, and the others stay. Copy values as printed; a typical value never becomes a limit.',
  effect: 'change',
  input: Part.extend({
    characteristics: mapOf(Characteristic, Identifier)
      .meta({ brief: 'Name to {min?, typical?, max?, unit?, conditions?, page?}' })
      .optional(),
    remove: z.array(Identifier).optional(),
  }),
  plan(draft, { characteristics, remove = [], ...given }) {
    const old = draft.model.get('part', given.name);
    const missing = remove.find((name) => !own(old?.characteristics, name));
    if (missing !== undefined) refuse('not-found', `${quote(given.name)} has no characteristic ${quote(missing)}.`);
    const kept = Object.entries({ ...old?.characteristics, ...characteristics }).filter(
      ([name]) => !remove.includes(name),
    );
    const head = patched(Part, old ?? { name: given.name, characteristics: {} }, given);
    return storePart(draft, old, { ...head, characteristics: Object.fromEntries(kept) });
  },
});

export function storePart(draft: Draft, old: Part | undefined, part: Part): string[] {
  const changed = Object.entries(part.characteristics).filter(
    ([name, row]) => !sameData(row, own(old?.characteristics, name)),
  );
  refuseAll(
    changed.flatMap(([name, row]) =>
      characteristicFaults(row).map((fault) => ({
        code: 'invalid' as const,
        message: `${name}: ${fault.message}`,
        fix: fault.fix,
      })),
    ),
  );
  const edit = (): void => (old ? draft.update('part', old.name, part) : draft.create('part', part));
  const typical = changed.filter(([, { min, max }]) => min === undefined && max === undefined).map(([name]) => name);
  return [
    ...editShared(draft, { kind: 'part', name: part.name }, edit, losesKey(old?.characteristics, part.characteristics)),
    ...(typical.length > 0 ? [`No check can take limits from ${listed(typical)}: there is no min and no max.`] : []),
  ];
}

export const partToolset = [listParts, readPart, savePart];
