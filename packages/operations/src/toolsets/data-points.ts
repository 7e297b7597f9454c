import { Point, plural } from '@benchchain/schema';
import * as z from 'zod';
import { defineChange } from '../change/define-change.js';
import { defineOperation } from '../operation.js';
import { matchesSearch, page, pageText, pagingKeys } from '../paging.js';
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

export const dataPointToolset = [listDataPoints, createDataPoint];
