import { ALL_KINDS, KINDS, SETTINGS_FILE, Settings } from '@benchchain/schema';
import * as z from 'zod';

export interface EditorSchema {
  name: string;
  /** The files that it describes, as a glob. */
  files: string;
  schema: Record<string, unknown>;
}

/** A JSON Schema for each kind of file, for completion in an editor. `check` finds more than they can. */
export function editorSchemas(): EditorSchema[] {
  const describe = (name: string, files: string, title: string, schema: z.ZodType): EditorSchema => ({
    name,
    files,
    schema: {
      title: `Benchchain ${title}`,
      ...z.toJSONSchema(schema, {
        io: 'input',
        target: 'draft-07',
        unrepresentable: 'any',
        override({ jsonSchema }) {
          delete jsonSchema.brief;
          delete jsonSchema.scalar;
          // Where criteria are nested, a single value may stand in their place.
          const { expect, type } = jsonSchema.properties ?? {};
          if (expect && !type) delete jsonSchema.type;
        },
      }),
    },
  });
  return [
    describe('settings', SETTINGS_FILE, 'workspace settings', Settings),
    ...ALL_KINDS.map((kind) => {
      const { folder, noun, list, schema } = KINDS[kind];
      return describe(kind, `${folder}/**/*.yaml`, noun, list ? z.array(schema) : schema);
    }),
  ];
}
