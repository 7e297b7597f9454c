import type { Draft } from '@benchchain/chain';
import { withTag } from '@benchchain/marking';
import { type Definitions, nameOf, Point, Procedure, RecordType, Step, sameData } from '@benchchain/schema';
import * as z from 'zod';
import { defineChange } from '../change/define-change.js';
import { storedPicture } from './pictures.js';
import { folderKey } from './shared.js';

/** What is already there exactly as given is passed over, so that a plan can be sent again after a time-out. */
function createUnlessSame<K extends 'type' | 'point' | 'step' | 'procedure'>(
  draft: Draft,
  kind: K,
  definition: Definitions[K],
  folder?: string,
): void {
  const existing = draft.model.get(kind, nameOf(definition));
  if (!existing || !sameData(untagged(existing), untagged(definition))) draft.create(kind, definition, { folder });
}

function untagged(definition: Definitions['type' | 'point' | 'step' | 'procedure']): object {
  const cases = 'cases' in definition ? definition.cases?.map((testCase) => withTag(testCase, false)) : undefined;
  return { ...withTag(definition, false), cases };
}

export const importPlan = defineChange({
  name: 'import_plan',
  toolset: 'procedures',
  description:
    'Create a whole set at once, or nothing: record types, data points, steps and procedures with their cases. A refusal names every fault.',
  effect: 'write',
  input: z.strictObject({
    record_types: z.array(RecordType.meta({ brief: 'As in create_record_type' })).optional(),
    data_points: z.array(Point.meta({ brief: 'As in create_data_point' })).optional(),
    steps: z.array(Step.meta({ brief: 'As in create_step' })).optional(),
    procedures: z
      .array(
        Procedure.meta({
          brief: '{name, before_procedure?, before_each?, after_procedure?, cases: [as in create_test_case]}',
        }),
      )
      .optional(),
    ...folderKey,
  }),
  plan(draft, { record_types = [], data_points = [], steps = [], procedures = [], folder }, { attempt }) {
    for (const type of record_types) attempt(() => createUnlessSame(draft, 'type', type, folder));
    for (const point of data_points) attempt(() => createUnlessSame(draft, 'point', point, folder));
    for (const step of steps) attempt(() => createUnlessSame(draft, 'step', step, folder));
    for (const { picture } of steps) if (picture !== undefined) attempt(() => void storedPicture(draft, picture));
    for (const { cases, ...procedure } of procedures) {
      attempt(() => {
        const fresh = !draft.model.get('procedure', procedure.name);
        createUnlessSame(draft, 'procedure', fresh ? procedure : { ...procedure, cases }, folder);
        if (fresh && cases) draft.setCases(procedure.name, () => cases);
      });
    }
    return [];
  },
});
