import { linesUsing, rewriteLines } from '@benchchain/chain';
import { lineText, plural, Sentence, Step, StepKind } from '@benchchain/schema';
import * as z from 'zod';
import { defineChange } from '../change/define-change.js';
import { defineOperation } from '../operation.js';
import { matchesSearch, page, pageText, pagingKeys } from '../paging.js';
import { DoesInWords, definitionText, folderKey, inlineText, searchKey } from './shared.js';

const toolset = 'steps';

export const createStep = defineChange({
  name: 'create_step',
  toolset,
  description:
    'Create a step: a sentence with {parameters}, and what it does. Reuse an existing sentence where one fits. A check must judge a data point; it cannot ask the operator for a verdict.',
  effect: 'write',
  input: Step.extend({ does: DoesInWords, ...folderKey }),
  plan: (draft, { folder, ...step }) => void draft.create('step', step, { folder }),
});

export const changeStepAction = defineChange({
  name: 'change_step_action',
  toolset,
  description:
    'Change what a step does, for every test case that uses its sentence. This is how a manual step is automated.',
  effect: 'change',
  input: z.strictObject({ sentence: Sentence, does: Step.shape.does.meta({ brief: 'As in create_step' }) }),
  plan(draft, { sentence, does }, { actor }) {
    const { definition } = draft.model.require('step', sentence);
    // The person who marked the step as unattended spoke of what it did then.
    const unattended = actor.kind === 'assistant' ? undefined : definition.unattended;
    draft.update('step', sentence, { ...definition, does, unattended });
    return definition.unattended && !unattended
      ? ['The step is no longer marked unattended; a person may mark it again.']
      : [];
  },
});

export const changeStepKind = defineChange({
  name: 'change_step_kind',
  toolset,
  description: 'Make a step a setup, an action or a check. Every line that uses it follows.',
  effect: 'change',
  input: z.strictObject({ sentence: Sentence, kind: StepKind }),
  plan(draft, { sentence, kind }) {
    const { definition } = draft.model.require('step', sentence);
    rewriteLines(draft, linesUsing(draft.model, definition), ({ line }) => ({ [kind]: lineText(line) }));
    draft.update('step', sentence, { ...definition, kind });
    return [];
  },
});

export const listSteps = defineOperation({
  name: 'list_steps',
  toolset,
  description: 'List steps with their kind, sentence and action.',
  effect: 'read',
  input: z.strictObject({ ...searchKey, kind: StepKind.optional(), ...pagingKeys }),
  async run({ search, kind, ...paging }, { store }) {
    const all = (await store.model()).entries('step');
    const found = all.filter(
      ({ definition: step }) => (!kind || step.kind === kind) && matchesSearch(search, step.sentence, step.description),
    );
    const [steps, info] = page(found, paging, ({ definition, file }) => ({ ...definition, file }));
    return { steps, ...info };
  },
  text: (list) =>
    pageText(
      `${plural(list.total, 'step')}.`,
      list.steps.map(({ kind, sentence, ...rest }) => `${kind}: ${sentence} ${inlineText(rest)}`),
      list,
    ),
});

export const readStep = defineOperation({
  name: 'read_step',
  toolset,
  description: 'Read one step: what it does, field by field, and the picture it shows.',
  effect: 'read',
  input: z.strictObject({ sentence: Sentence }),
  async run({ sentence }, { store }) {
    const { definition, file } = (await store.model()).require('step', sentence);
    return { ...definition, tags: definition.tags ?? [], file };
  },
  text: definitionText,
});

export const stepToolset = [listSteps, readStep, createStep, changeStepAction, changeStepKind];
