import { type Draft, renamePoint, renameValue, requireUnused } from '@benchchain/chain';
import { Identifier, Point, plural, Title } from '@benchchain/schema';
import * as z from 'zod';
import { defineChange } from '../change/define-change.js';
import { defineOperation } from '../operation.js';
import { matchesSearch, page, pageText, pagingKeys } from '../paging.js';
import { editShared, losesKey, onlyRenames, patched } from './edits.js';
import { folderKey, inlineText, searchKey } from './shared.js';

const toolset = 'data-points';

export const createDataPoint = defineChange({
  name: 'create_data_point',
  toolset,
  description:
    'Create a data point: something a test sets or observes. Name it for what the test needs, not for equipment. It needs no bench.',
  effect: 'write',
  input: Point.extend(folderKey),
  plan: (draft, { folder, ...point }) => void draft.create('point', point, { folder }),
});

export const listDataPoints = defineOperation({
  name: 'list_data_points',
  toolset,
  description: 'List data points with their access, type and unit.',
  effect: 'read',
  input: z.strictObject({ ...searchKey, ...pagingKeys }),
  async run({ search, ...paging }, { store }) {
    const found = (await store.model())
      .entries('point')
      .filter(({ definition }) => matchesSearch(search, definition.name, definition.description));
    const [data_points, info] = page(found, paging, ({ definition, file }) => ({ ...definition, file }));
    return { data_points, ...info };
  },
  text: (list) => pageText(`${plural(list.total, 'data point')}.`, list.data_points.map(inlineText), list),
});

export const updateDataPoint = defineChange({
  name: 'update_data_point',
  toolset,
  description: 'Change a data point. Each key given replaces that part. Says which steps and cases then no longer run.',
  effect: 'change',
  input: Point.partial().extend({
    name: Identifier,
    remove: z.array(z.enum(['unit', 'range', 'values', 'parameters'])).optional(),
  }),
  plan(draft, { name, remove, ...given }) {
    const old = draft.model.require('point', name).definition;
    return updatePoint(draft, old, patched(Point, old, given, remove));
  },
});

export function updatePoint(draft: Draft, old: Point, point: Point): string[] {
  const deletes =
    old.type === point.type && (losesKey(old.values, point.values) || losesKey(old.parameters, point.parameters));
  return editShared(draft, { kind: 'point', name: old.name }, () => draft.update('point', old.name, point), deletes);
}

export const renameDataPoint = defineChange({
  name: 'rename_data_point',
  toolset,
  description:
    'Rename a data point in every step, block file and bench at once. Past runs stay attached; scripts are only reported.',
  effect: 'change',
  input: z.strictObject({ name: Identifier, new_name: Identifier }),
  plan: (draft, { name, new_name }) => onlyRenames(draft, renamePoint(draft, name, new_name)),
});

export const renameDataPointValue = defineChange({
  name: 'rename_data_point_value',
  toolset,
  description:
    'Rename a named value of a data point in every line, cell, step, block file and bench that gives it to the point.',
  effect: 'change',
  input: z.strictObject({ name: Identifier, value: Title, new_value: Title }),
  plan: (draft, { name, value, new_value }) =>
    onlyRenames(draft, renameValue(draft, { point: name }, value, new_value)),
});

export const deleteDataPoint = defineChange({
  name: 'delete_data_point',
  toolset,
  description: 'Delete a data point. Refused, with its users, while it is in use.',
  effect: 'change',
  input: z.strictObject({ name: Identifier }),
  plan(draft, { name }) {
    requireUnused(draft.model, { kind: 'point', name: draft.model.require('point', name).definition.name });
    draft.remove('point', name);
    return [];
  },
});

export const dataPointToolset = [
  listDataPoints,
  createDataPoint,
  updateDataPoint,
  renameDataPoint,
  renameDataPointValue,
  deleteDataPoint,
];
