import {
  type Draft,
  renameField,
  renameType,
  renameValue,
  requireField,
  requireUnused,
  usersOf,
} from '@benchchain/chain';
import { describable, Field, Identifier, mapOf, own, plural, RecordType, Title } from '@benchchain/schema';
import * as z from 'zod';
import { defineChange } from '../change/define-change.js';
import { defineOperation } from '../operation.js';
import { matchesSearch, page, pageText, pagingKeys } from '../paging.js';
import { editShared, losesKey, onlyRenames, patched } from './edits.js';
import { folderKey, inlineText, searchKey } from './shared.js';

const toolset = 'record-types';

const Fields = mapOf(Field, Identifier).meta({ brief: 'Field name to {type, unit?, list?, values?: {name: integer}}' });

export const createRecordType = defineChange({
  name: 'create_record_type',
  toolset,
  description: 'Create a record type: the fields of a message or bundle that a data point carries.',
  effect: 'write',
  input: RecordType.extend({ fields: Fields, ...folderKey }),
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

export const updateRecordType = defineChange({
  name: 'update_record_type',
  toolset,
  description:
    'Change a record type. Each field given is added or replaced, and the others stay. Removing a field or named value in use is refused.',
  effect: 'change',
  input: z.strictObject({
    name: Identifier,
    ...describable,
    fields: Fields.optional(),
    remove_fields: z.array(Identifier).optional(),
  }),
  plan(draft, { name, fields, remove_fields = [], ...given }) {
    const old = draft.model.require('type', name).definition;
    for (const field of remove_fields) requireField(draft.model, name, field);
    const kept = Object.entries({ ...old.fields, ...fields }).filter(([field]) => !remove_fields.includes(field));
    return updateType(draft, old, { ...patched(RecordType, old, given), fields: Object.fromEntries(kept) });
  },
});

export function updateType(draft: Draft, old: RecordType, type: RecordType): string[] {
  const deletes = Object.entries(old.fields).some(([name, { values }]) => {
    const field = own(type.fields, name);
    return !field || losesKey(values, field.values);
  });
  return editShared(draft, { kind: 'type', name: old.name }, () => draft.update('type', old.name, type), deletes);
}

export const renameRecordType = defineChange({
  name: 'rename_record_type',
  toolset,
  description: 'Rename a record type in every data point and type that uses it.',
  effect: 'change',
  input: z.strictObject({ name: Identifier, new_name: Identifier }),
  plan: (draft, { name, new_name }) => onlyRenames(draft, renameType(draft, name, new_name)),
});

export const renameRecordTypeField = defineChange({
  name: 'rename_record_type_field',
  toolset,
  description: 'Rename a field in every step, block file and bench that names it. what_uses lists them beforehand.',
  effect: 'change',
  input: z.strictObject({ name: Identifier, field: Identifier, new_field: Identifier }),
  plan: (draft, { name, field, new_field }) => onlyRenames(draft, renameField(draft, name, field, new_field)),
});

export const renameRecordTypeValue = defineChange({
  name: 'rename_record_type_value',
  toolset,
  description:
    'Rename a named value of a field in every line, cell, step, block file and bench that gives it to that field.',
  effect: 'change',
  input: z.strictObject({ name: Identifier, field: Identifier, value: Title, new_value: Title }),
  plan: (draft, { name, field, value, new_value }) =>
    onlyRenames(draft, renameValue(draft, { type: name, field }, value, new_value)),
});

export const deleteRecordType = defineChange({
  name: 'delete_record_type',
  toolset,
  description: 'Delete a record type. Refused, with its users, while it is in use.',
  effect: 'change',
  input: z.strictObject({ name: Identifier }),
  plan(draft, { name }) {
    const subject = { kind: 'type' as const, name: draft.model.require('type', name).definition.name };
    const others = usersOf(draft.model, subject).filter((user) => user.kind !== 'type' || user.name !== subject.name);
    requireUnused(draft.model, subject, others);
    draft.remove('type', name);
    return [];
  },
});

export const recordTypeToolset = [
  listRecordTypes,
  createRecordType,
  updateRecordType,
  renameRecordType,
  renameRecordTypeField,
  renameRecordTypeValue,
  deleteRecordType,
];
