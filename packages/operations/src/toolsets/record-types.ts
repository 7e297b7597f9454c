import { Field, Identifier, mapOf, plural, RecordType } from '@benchchain/schema';
import * as z from 'zod';
import { defineChange } from '../change/define-change.js';
import { defineOperation } from '../operation.js';
import { matchesSearch, page, pageText, pagingKeys } from '../paging.js';
import { folderKey, inlineText, searchKey } from './shared.js';

const toolset = 'record-types';

export const createRecordType = defineChange({
  name: 'create_record_type',
  toolset,
  description: 'Create a record type: the fields of a message or bundle that a data point carries.',
  effect: 'write',
  input: RecordType.extend({
    fields: mapOf(Field, Identifier).meta({ brief: 'Field name to {type, unit?, list?, values?: {name: integer}}' }),
    ...folderKey,
  }),
  plan: (draft, { folder, ...type }) => void draft.create('type', type, { folder }),
});

export const listRecordTypes = defineOperation({
  name: 'list_record_types',
  toolset,
  description: 'List record types with their fields.',
  effect: 'read',
  input: z.strictObject({ ...searchKey, ...pagingKeys }),
  async run({ search, ...paging }, { store }) {
    const found = (await store.model())
      .entries('type')
      .filter(({ definition }) => matchesSearch(search, definition.name, definition.description));
    const [record_types, info] = page(found, paging, ({ definition, file }) => ({ ...definition, file }));
    return { record_types, ...info };
  },
  text: (list) => pageText(`${plural(list.total, 'record type')}.`, list.record_types.map(inlineText), list),
});

export const recordTypeToolset = [listRecordTypes, createRecordType];
