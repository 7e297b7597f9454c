import { fromZod3 } from '@benchchain/mcp-tools';
import { defineChange, defineOperation } from '@benchchain/operations';
import { Identifier, listed, plural } from '@benchchain/schema';
import * as z from 'zod';
import { z as z3 } from 'zod3';

/** A change takes the same path as the built-in ones: policy, marking for review, and one commit with its history. */
export const addRail = defineChange({
  name: 'add_rail',
  toolset: 'team',
  description: "Add a supply rail's voltage and current as data points, named the team's way.",
  effect: 'write',
  input: z.strictObject({ rail: Identifier }),
  plan(draft, { rail }) {
    draft.create('point', { name: `${rail}_voltage`, access: 'read', type: 'number', unit: 'V' });
    draft.create('point', { name: `${rail}_current`, access: 'read', type: 'number', unit: 'A' });
    return [];
  },
});

/** A schema that the team already has in zod 3. */
const BenchQuery = z3.object({ bench: z3.string().min(1).describe('The name of a bench') });

export const manualPoints = defineOperation({
  name: 'manual_points',
  toolset: 'team',
  description: 'The data points that a bench leaves to the operator.',
  effect: 'read',
  input: fromZod3(BenchQuery),
  async run({ bench }, { store }) {
    const model = await store.model();
    const { bindings = {} } = model.require('bench', bench).definition;
    const names = model.all('point').map(({ name }) => name);
    return { points: names.filter((name) => !Object.hasOwn(bindings, name)) };
  },
  text: ({ points }) => `The operator serves ${plural(points.length, 'point')}. ${listed(points, Infinity)}`,
});
