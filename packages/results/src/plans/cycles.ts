import { changedText, commitChange, defineChange, defineOperation } from '@benchchain/operations';
import { type Cycle, isoTime, type Plan, quote, refuse, Scalar, sameData, Title } from '@benchchain/schema';
import * as z from 'zod';
import { progressOf, tallyOf, tallyText } from './progress.js';

const toolset = 'plans';

function openCycle({ cycles = [] }: Plan): Cycle | undefined {
  return cycles.find(({ closed }) => closed === undefined);
}

export const startPlanCycle = defineChange({
  name: 'start_plan_cycle',
  toolset,
  description: 'Start a new cycle of a plan. Only real runs from now on count towards it.',
  effect: 'write',
  input: z.strictObject({ plan: Title, name: Scalar.pipe(Title).optional() }),
  plan(draft, input, { clock }) {
    const plan = draft.model.require('plan', input.plan).definition;
    const { cycles = [] } = plan;
    const open = openCycle(plan);
    if (open)
      refuse('conflict', `The cycle ${quote(open.name)} is still open.`, 'Close it with close_plan_cycle first.');
    const name = input.name ?? `Cycle ${cycles.length + 1}`;
    if (cycles.some((cycle) => cycle.name === name))
      refuse('exists', `${quote(plan.name)} already has a cycle ${quote(name)}.`, 'Choose another name.');
    draft.update('plan', plan.name, { ...plan, cycles: [...cycles, { name, started: isoTime(clock) }] });
    return [`The cycle ${quote(name)} is open.`];
  },
});

export const closePlanCycle = defineOperation({
  name: 'close_plan_cycle',
  toolset,
  description: "Close a plan's open cycle, and record how its test cases stand. Later runs do not count towards it.",
  effect: 'change',
  input: z.strictObject({ plan: Title }),
  async run({ plan: name }, context) {
    const seen = (await context.store.model()).require('plan', name).definition;
    const open =
      openCycle(seen) ?? refuse('not-found', `${quote(name)} has no open cycle.`, 'Start one with start_plan_cycle.');
    const closing = { ...open, closed: isoTime(context.clock) };
    const result = tallyOf(await progressOf(context.store, seen, closing));
    return commitChange(context, 'close_plan_cycle', (draft) => {
      if (!sameData(draft.model.get('plan', name), seen))
        refuse('busy', 'The plan changed meanwhile.', 'Close the cycle again.');
      const cycles = seen.cycles?.map((cycle) => (cycle === open ? { ...closing, result } : cycle));
      draft.update('plan', name, { ...seen, cycles });
      return [`The cycle ${quote(open.name)} closed with ${tallyText(result)}.`];
    });
  },
  text: changedText,
});
